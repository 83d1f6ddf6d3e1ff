import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { DecisionRecord } from "@codex-kit/hooks/decisions";
import { fileNumbersIn, stateFolder } from "@codex-kit/hooks/internal";
import { attempt, realPathOf } from "@codex-kit/protocol/internal";
import { UserError } from "../../errors.js";
import { isFolder } from "../../files.js";

/** What the folders on the command line are. */
export interface NamedFolders {
  /** Folders that hold a decision log, such as a teammate's or a job's. */
  logs: string[];
  /** The others. Each stands for the decisions that were made in it or below it. */
  projects: string[];
}

export function sortFolders(names: string[], cwd: string): NamedFolders {
  const logs = new Set<string>();
  const projects: string[] = [];
  for (const name of names) {
    const folder = resolve(cwd, name);
    if (!isFolder(folder)) {
      throw new UserError(`${name} is not a folder. Give that of a decision log, or of a project.`);
    }
    const found = logsIn(folder);
    if (found.length === 0) projects.push(folder);
    for (const log of found) logs.add(realPathOf(log));
  }
  return { logs: [...logs], projects };
}

/** A folder may be a log, a Codex home, or a collection of logs, as downloaded artifacts are. */
function logsIn(folder: string): string[] {
  const names = readdirSync(folder);
  const isProject = names.includes(".git") || names.includes(".codex");
  const inner = isProject ? [] : names.map((name) => join(folder, name));
  const candidates = [folder, stateFolder("decisions", folder), ...inner];
  return candidates.filter((candidate) => attempt(() => fileNumbersIn(candidate).length > 0));
}

/** Merges logs, each of which has its oldest record first, into one such log. */
export async function* oldestFirst(
  logs: AsyncIterable<DecisionRecord>[],
): AsyncGenerator<DecisionRecord> {
  const heads = new Map<AsyncIterator<DecisionRecord>, DecisionRecord>();
  async function advance(log: AsyncIterator<DecisionRecord>): Promise<void> {
    const next = await log.next();
    if (next.done) heads.delete(log);
    else heads.set(log, next.value);
  }

  for (const log of logs) await advance(log[Symbol.asyncIterator]());
  while (heads.size > 0) {
    const [log, record] = [...heads].reduce((oldest, head) =>
      Date.parse(head[1].time) < Date.parse(oldest[1].time) ? head : oldest,
    );
    yield record;
    await advance(log);
  }
}
