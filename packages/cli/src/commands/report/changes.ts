// The stream lists only the files that the main thread's patches changed. This finds the others.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { changesOfCall } from "@codex-kit/hooks/internal";
import {
  ancestors,
  attempt,
  gitRootOf,
  hasStarted,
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
  /** Whether the run left a change in the project. Where there is git, it must show that change. */
  hasChangedProject: boolean;
  /** Why there may be more, as a sentence. */
  doubt?: string;
}

const NO_SESSION = "Without the session, the files that commands changed cannot be listed.";
const NO_GIT = "The run may have changed more files, and there is no git repository to show them.";

const STATUS_FLAGS = [
  "--porcelain",
  "-z",
  "--untracked-files=all",
  "--no-renames",
  "--ignore-submodules",
];
const LOG_FLAGS = ["--name-only", "--format=", "-z", "--no-renames", "--no-show-signature"];

export function findChanges(read: ReadRun): RunChanges {
  const { patchedFiles } = read;
  const { turns, subagentTurns, calls, commit, gaps } = read.run.session;
  const folder = turns[0]?.cwd;
  if (folder === undefined) {
    const doubt = read.callCount > 0 || read.hasSubagents ? NO_SESSION : undefined;
    return { files: [], hasChangedProject: patchedFiles.size > 0, doubt };
  }

  const named = calls.filter(hasStarted).map((call) => changesNamedBy(call, folder));
  const mayHaveOthers =
    named.some(({ isComplete }) => !isComplete) ||
    [...turns, ...subagentTurns].some((turn) => turn.unreadableCalls > 0);
  const differing = differingFiles(folder, commit, turns[0]?.startedAt);
  const written = mayHaveOthers ? differing?.filter((path) => wasWrittenIn(turns, path)) : [];

  const all = new Set([...named.flatMap(({ files }) => files), ...(written ?? [])]);
  const changes: RunChanges = {
    files: [...all].filter((path) => !patchedFiles.has(path)),
    hasChangedProject: leavesChange(new Set([...patchedFiles, ...all]), differing, folder),
  };
  if (!written) changes.doubt = NO_GIT;
  if (gaps.length > 0) changes.doubt = NO_SESSION;
  return changes;
}

function changesNamedBy(call: RunCall, folder: string): { files: string[]; isComplete: boolean } {
  const { files, opaque } = changesOfCall(call, folder);
  // A call that failed may have changed all of its files, some, or none.
  const hasFailed = Boolean(call.exitCode) || call.refusal !== undefined;
  if (hasFailed) return { files: [], isComplete: files.length + opaque.length === 0 };
  return { files, isComplete: opaque.length === 0 };
}

/** A call can name a file and leave it as it was, as a `sed -i` that matches nothing does. */
function leavesChange(
  touched: Set<string>,
  differing: string[] | undefined,
  folder: string,
): boolean {
  const root = projectRoot(folder);
  const inProject = [...touched].filter((path) => isInside(path, root));
  if (!differing) return inProject.length > 0;

  const isTouched = (path: string): boolean => ancestors(path).some((one) => touched.has(one));
  // git is not asked about the files of a submodule.
  const isInSubmodule = (path: string): boolean => gitRootOf(path) !== gitRootOf(folder);
  return differing.some(isTouched) || inProject.some(isInSubmodule);
}

/**
 * The files that are uncommitted, or were committed after the run's start. That is known by its
 * commit, or in a resumed thread only by its time. The list is undefined with no repository.
 */
function differingFiles(folder: string, commit?: string, startedAt = "now"): string[] | undefined {
  const root = gitRootOf(folder);
  if (root === undefined) return undefined;
  const status = runGit(["--no-optional-locks", "status", ...STATUS_FLAGS], { cwd: root });
  if (status.status !== 0) return undefined;
  const uncommitted = status.stdout.split("\0").map((entry) => entry.slice("XY ".length));

  const range = commit ? ["--end-of-options", `${commit}..HEAD`] : [`--since=${startedAt}`];
  const log = runGit(["log", ...LOG_FLAGS, ...range], { cwd: root });
  const committed = log.status === 0 ? log.stdout.split("\0") : [];
  return [...uncommitted, ...committed].filter(Boolean).map((path) => join(root, path));
}

/** This finds what a formatter or a script changed, as long as nothing has changed it since. */
function wasWrittenIn(turns: SessionTurn[], path: string): boolean {
  const time = changeTimeOf(path);
  return turns.some((turn) => isDuring(time, turn));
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
