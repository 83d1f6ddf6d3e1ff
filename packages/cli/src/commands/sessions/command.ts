import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import { readUnmaskedDecisions } from "@codex-kit/hooks/internal";
import { codexHome, errorMessage } from "@codex-kit/protocol/internal";
import type { FoundSession } from "@codex-kit/protocol/node";
import type { SessionOptions } from "@codex-kit/protocol/sessions";
import { UserError } from "../../errors.js";
import { groupBy } from "../../group-by.js";
import { outputDrained } from "../../output.js";
import { clearProgress } from "../../progress.js";
import { print, printError, printJson } from "../../terminal.js";
import { chosenMask, type Mask } from "../../text/mask.js";
import { chosenSessions, readNamedFile, type SessionChoice, searchHome } from "./files.js";
import { Listing } from "./listing.js";
import { storyOf } from "./story.js";
import { groupByThread, readThread, readThreads, type Thread } from "./threads.js";
import { transcriptOf } from "./transcript.js";

export interface SessionsOptions extends SessionChoice {
  id?: string;
  json?: boolean;
  markdown?: boolean;
  mask?: boolean;
}

const AMBIGUOUS_IDS_SHOWN = 5;

/** Lists sessions or, given an id or a path, tells the story of one. */
export async function sessions(options: SessionsOptions): Promise<void> {
  const { id, cwd, json, markdown } = options;
  const mask = chosenMask(options);
  if (id === undefined) {
    const files = await chosenSessions(options);
    if (markdown) await printTranscripts([], files, mask);
    else await printListing(files, mask, json);
    return;
  }

  const thread = await namedThread(id.trim(), cwd, { keepOutput: markdown });
  if (markdown) {
    const subagents = thread.id === undefined ? [] : await searchHome({ rootId: thread.id });
    await printTranscripts([thread], subagents, mask);
  } else if (json) {
    printJson(mask.in(thread.cwd).data(thread));
  } else {
    print(storyOf(mask.in(thread.cwd).outline(thread)).join("\n"));
  }
}

async function printListing(files: FoundSession[], mask: Mask, json = false): Promise<void> {
  const listing = new Listing(mask);
  for await (const thread of readThreads(files)) listing.add(thread);
  if (json) printJson(listing);
  else for (const line of listing.lines()) print(line);
}

/** Prints the threads that have been read, and then those in the files. */
async function printTranscripts(read: Thread[], files: FoundSession[], mask: Mask): Promise<void> {
  // A subagent's decisions are logged under the id of the main thread.
  const sessionIds = [...read, ...files].map(({ id, rootId }) => rootId ?? id);
  const decisions = groupBy(await decisionsOf(new Set(sessionIds)), (record) => record.sessionId);

  async function printTranscript(thread: Thread): Promise<void> {
    const records = decisions.get(thread.rootId ?? thread.id) ?? [];
    const masked = records.map((record) => mask.record(record));
    clearProgress();
    for (const block of transcriptOf(mask.in(thread.cwd).data(thread), masked)) {
      print(block, "");
      await outputDrained();
    }
  }
  for (const thread of read) await printTranscript(thread);
  for await (const thread of readThreads(files, { keepOutput: true }))
    await printTranscript(thread);
}

async function decisionsOf(sessionIds: Set<string | undefined>): Promise<DecisionRecord[]> {
  const records: DecisionRecord[] = [];
  try {
    for await (const record of readUnmaskedDecisions()) {
      if (record.sessionId && sessionIds.has(record.sessionId)) records.push(record);
    }
  } catch (error) {
    printError(`Decisions are missing, since their log cannot be read: ${errorMessage(error)}`);
  }
  return records;
}

async function namedThread(name: string, cwd: string, options: SessionOptions): Promise<Thread> {
  const looksLikeId = /^[\da-f-]+$/i.test(name);
  if (!looksLikeId) return threadInFile(name, cwd, options);

  const threads = groupByThread(await searchHome({ id: name }));
  if (threads.length > 1) {
    const ids = threads.slice(-AMBIGUOUS_IDS_SHOWN).map(([file]) => file?.id);
    throw new UserError(
      `${threads.length} sessions have an id that starts with ${name}, such as ${ids.join(", ")}. ` +
        "Give more of the id.",
    );
  }
  const thread = await readThread(threads[0] ?? [], options);
  if (thread) return thread;
  throw new UserError(
    `No session that can be read in ${codexHome()} has an id that starts with ${name}. ` +
      "`codex-kit sessions --all` lists them.",
  );
}

async function threadInFile(name: string, cwd: string, options: SessionOptions): Promise<Thread> {
  const path = resolve(cwd, name);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) return { ...(await readNamedFile(path, options)), path };
  throw new UserError(
    `${JSON.stringify(name)} is neither a session's id nor a file. ` +
      "`codex-kit sessions --all` lists the ids.",
  );
}
