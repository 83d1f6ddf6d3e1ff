import { appendSession } from "@codex-kit/protocol/internal";
import type { FoundSession } from "@codex-kit/protocol/node";
import type { Session, SessionOptions } from "@codex-kit/protocol/sessions";
import { groupBy } from "../../group-by.js";
import { clearProgress, showProgress } from "../../progress.js";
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

/** Reads the threads in these files one at a time, and leaves out those that cannot be read. */
export async function* readThreads(
  files: FoundSession[],
  options?: SessionOptions,
): AsyncGenerator<Thread> {
  const groups = groupByThread(files);
  for (const [index, group] of groups.entries()) {
    showProgress(`Reading session ${index + 1} of ${groups.length}`);
    const thread = await readThread(group, options);
    if (thread) yield thread;
  }
  clearProgress();
}

/** Reads the files of one thread as one session. Returns undefined if none can be read. */
export async function readThread(
  files: FoundSession[],
  options?: SessionOptions,
): Promise<Thread | undefined> {
  let thread: Thread | undefined;
  for (const { path, archived } of files) {
    const session = await readFoundFile(path, options);
    if (!session) continue;
    if (thread) appendSession(thread, session);
    else thread = { ...session, path, archived };
  }
  return thread;
}
