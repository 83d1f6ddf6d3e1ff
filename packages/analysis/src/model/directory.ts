import type { ShellWord } from "./types.js";

/** After this many changes and branches, a folder counts as unknown. That keeps time linear. */
const MAX_DEPTH = 100;

/** The folder in which something runs, as the steps that lead there. Only /files works it out. */
export type WorkingDirectory = "start" | "unknown" | DirectoryChange | DirectoryChoice;

/** The folder after a `cd`, or after its failure, which leaves the folder as it was. */
export interface DirectoryChange {
  from: WorkingDirectory;
  to: ShellWord;
  /** For a failure: how many steps the trace had by then. They decide whether it can happen. */
  failedAt?: number;
  /** For `pushd` and `popd`: what it does to the shell's stack of folders. */
  stack?: "push" | "pop";
  depth: number;
}

export interface DirectoryChoice {
  either: WorkingDirectory[];
  depth: number;
}

/** Where the shell is after something has succeeded, and after it has failed. */
export interface Outcome {
  ok: WorkingDirectory;
  failed: WorkingDirectory;
}

/** Where the shell is after `exit`. */
export const NOWHERE: WorkingDirectory = { either: [], depth: 0 };

function depthOf(directory: WorkingDirectory): number {
  return typeof directory === "string" ? 0 : directory.depth;
}

/** The outcome of something that leaves the shell in this folder, whether or not it succeeds. */
export function stayIn(directory: WorkingDirectory): Outcome {
  return { ok: directory, failed: directory };
}

/** The folder that a path leads to. */
export function moveTo(from: WorkingDirectory, to: ShellWord | "unknown"): WorkingDirectory {
  const depth = depthOf(from) + 1;
  if (to === "unknown" || depth > MAX_DEPTH) return "unknown";
  return { from, to, depth };
}

/** The outcome of a `cd`. `step` is the number of steps in the trace so far. */
export function changeDirectory(
  from: WorkingDirectory,
  to: ShellWord,
  step: number,
  stack?: DirectoryChange["stack"],
): Outcome {
  const depth = depthOf(from) + 1;
  if (depth > MAX_DEPTH) return stayIn("unknown");
  return { ok: { from, to, stack, depth }, failed: { from, to, failedAt: step, depth } };
}

function offers(choice: WorkingDirectory, directory: WorkingDirectory): boolean {
  return typeof choice === "object" && "either" in choice && choice.either.includes(directory);
}

export function either(first: WorkingDirectory, second: WorkingDirectory): WorkingDirectory {
  if (first === second || second === NOWHERE || offers(first, second)) return first;
  if (first === NOWHERE || offers(second, first)) return second;
  const depth = Math.max(depthOf(first), depthOf(second)) + 1;
  return depth > MAX_DEPTH ? "unknown" : { either: [first, second], depth };
}

/** Where the shell is after something, however it ended. */
export function after({ ok, failed }: Outcome): WorkingDirectory {
  return either(ok, failed);
}
