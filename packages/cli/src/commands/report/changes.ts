// The stream lists only the files that the main thread's patches changed. This finds the others.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { changesOfCall } from "@codex-kit/hooks/internal";
import {
  ancestors,
  attempt,
  gitRootOf,
  isInside,
  projectRoot,
  runGit,
} from "@codex-kit/protocol/internal";
import type { RunCall } from "@codex-kit/protocol/node";
import type { SessionTurn } from "@codex-kit/protocol/sessions";
import type { ReadRun } from "./read-run.js";

export interface RunChanges {
  /** The changed files that the stream does not list. */
  files: string[];
  /** Whether any changed file lies in the project, and not in a temporary folder, say. */
  hasChangedProject: boolean;
  /** Why there may be more, as a sentence. */
  doubt?: string;
}

const NO_SESSION = "Without the session, the files that commands changed cannot be listed.";
const NO_GIT = "The run may have changed more files, and there is no git repository to show them.";

export function findChanges(read: ReadRun): RunChanges {
  const { patchedFiles } = read;
  const { turns, subagentTurns, calls, gaps } = read.run.session;
  const folder = turns[0]?.cwd;
  if (folder === undefined) {
    const doubt = read.callCount > 0 || read.hasSubagents ? NO_SESSION : undefined;
    return { files: [], hasChangedProject: patchedFiles.size > 0, doubt };
  }

  const named = calls.filter(hasStarted).map((call) => changesNamedBy(call, folder));
  const mayHaveOthers =
    named.some(({ isComplete }) => !isComplete) ||
    [...turns, ...subagentTurns].some((turn) => turn.unreadableCalls > 0);
  const seenByGit = mayHaveOthers ? changedDuring(turns, folder) : [];

  const all = new Set([...named.flatMap(({ files }) => files), ...(seenByGit ?? [])]);
  const root = projectRoot(folder);
  const changes: RunChanges = {
    files: [...all].filter((path) => !patchedFiles.has(path)),
    hasChangedProject: [...patchedFiles, ...all].some((path) => isInside(path, root)),
  };
  if (!seenByGit) changes.doubt = NO_GIT;
  if (gaps.length > 0) changes.doubt = NO_SESSION;
  return changes;
}

function hasStarted({ denial, rejection }: RunCall): boolean {
  return denial === undefined && rejection === undefined;
}

function changesNamedBy(call: RunCall, folder: string): { files: string[]; isComplete: boolean } {
  const { files, opaque } = changesOfCall(call, folder);
  // A call that failed may have changed all of its files, some, or none.
  const hasFailed = Boolean(call.exitCode) || call.refusal !== undefined;
  if (hasFailed) return { files: [], isComplete: files.length + opaque.length === 0 };
  return { files, isComplete: opaque.length === 0 };
}

/**
 * The uncommitted files that were last written during these turns. This finds what a formatter or
 * a script changed, as long as nothing has changed it since. It is undefined with no repository.
 */
function changedDuring(turns: SessionTurn[], folder: string): string[] | undefined {
  const root = gitRootOf(folder);
  if (root === undefined) return undefined;
  const flags = [
    "--porcelain",
    "-z",
    "--untracked-files=all",
    "--no-renames",
    "--ignore-submodules",
  ];
  const { status, stdout } = runGit(["--no-optional-locks", "status", ...flags], { cwd: root });
  if (status !== 0) return undefined;

  const entries = stdout.split("\0").filter(Boolean);
  const paths = entries.map((entry) => join(root, entry.slice("XY ".length)));
  return paths.filter((path) => {
    const time = changeTimeOf(path);
    return turns.some((turn) => isDuring(time, turn));
  });
}

/** A file that was deleted has left its time on the folder above it. */
function changeTimeOf(path: string): number {
  for (const candidate of ancestors(path)) {
    const stats = attempt(() => lstatSync(candidate));
    if (stats) return stats.ctimeMs;
  }
  return Number.NaN;
}

function isDuring(time: number, { startedAt = "", endedAt }: SessionTurn): boolean {
  return time >= Date.parse(startedAt) && (endedAt === undefined || time <= Date.parse(endedAt));
}
