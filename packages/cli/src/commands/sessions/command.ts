import { statSync } from "node:fs";
import { resolve } from "node:path";
import { codexHome } from "@codex-kit/protocol/internal";
import { findSessions } from "@codex-kit/protocol/node";
import { UserError } from "../../errors.js";
import { print, printJson } from "../../terminal.js";
import { chosenSessions, readNamedFile, type SessionChoice } from "./files.js";
import { Listing } from "./listing.js";
import { storyOf } from "./story.js";
import { groupByThread, readThread, type Thread } from "./threads.js";

export interface SessionsOptions extends SessionChoice {
  id?: string;
  json?: boolean;
}

const AMBIGUOUS_IDS_SHOWN = 5;

/** Lists sessions or, given an id or a path, tells the story of one. */
export async function sessions(options: SessionsOptions): Promise<void> {
  if (options.id !== undefined) {
    const thread = await namedThread(options.id.trim(), options.cwd);
    if (options.json) printJson(thread);
    else print(storyOf(thread).join("\n"));
    return;
  }

  const listing = new Listing();
  for (const files of groupByThread(await chosenSessions(options))) {
    const thread = await readThread(files);
    if (thread) listing.add(thread);
  }
  if (options.json) printJson(listing);
  else for (const line of listing.lines()) print(line);
}

async function namedThread(name: string, cwd: string): Promise<Thread> {
  const looksLikeId = /^[\da-f-]+$/i.test(name);
  if (!looksLikeId) return threadInFile(name, cwd);

  const threads = groupByThread(await findSessions({ id: name }));
  if (threads.length > 1) {
    const ids = threads.slice(-AMBIGUOUS_IDS_SHOWN).map(([file]) => file?.id);
    throw new UserError(
      `${threads.length} sessions have an id that starts with ${name}, such as ${ids.join(", ")}. ` +
        "Give more of the id.",
    );
  }
  const thread = await readThread(threads[0] ?? []);
  if (thread) return thread;
  throw new UserError(
    `No session in ${codexHome()} has an id that starts with ${name}. ` +
      "`codex-kit sessions --all` lists them.",
  );
}

async function threadInFile(name: string, cwd: string): Promise<Thread> {
  const path = resolve(cwd, name);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) return { ...(await readNamedFile(path)), path };
  throw new UserError(
    `${JSON.stringify(name)} is neither a session's id nor a file. ` +
      "`codex-kit sessions --all` lists the ids.",
  );
}
