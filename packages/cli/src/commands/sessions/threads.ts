import type { FoundSession } from "@codex-kit/protocol/node";
import { addUsage, type Session } from "@codex-kit/protocol/sessions";
import { groupBy } from "../../group-by.js";
import { readFoundFile } from "./files.js";

/** A session, with the file that it starts in. */
export interface Thread extends Session {
  path: string;
  archived?: boolean;
}

/** Groups files by their thread. Reverting a turn makes Codex carry a thread on in a new file. */
export function groupByThread(files: FoundSession[]): FoundSession[][] {
  const groups = groupBy(files, (file) => file.id ?? file.path);
  return [...groups.values()];
}

/** Reads the files of one thread as one session. Returns undefined if none can be read. */
export async function readThread(files: FoundSession[]): Promise<Thread | undefined> {
  let thread: Thread | undefined;
  for (const { path, archived } of files) {
    const session = await readFoundFile(path);
    if (!session) continue;
    if (thread) append(thread, session);
    else thread = { ...session, path, archived };
  }
  return thread;
}

function append(thread: Thread, session: Session): void {
  const knownTurns = new Set(thread.turns.map((turn) => turn.id));
  for (const turn of session.turns) {
    if (knownTurns.has(turn.id)) continue;
    thread.turns.push(turn);
    thread.prompts.push(...turn.prompts);
    thread.unreadableCalls += turn.unreadableCalls;
    if (turn.usage) thread.usage = addUsage(thread.usage, turn.usage);
  }
  const newCalls = session.calls.filter((call) => !knownTurns.has(call.turnId));
  thread.calls = thread.calls.concat(newCalls);
  thread.problems = thread.problems.concat(session.problems);
  thread.updatedAt = session.updatedAt;
}
