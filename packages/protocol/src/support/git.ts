import type { SpawnSyncOptions, SpawnSyncReturns } from "node:child_process";

const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;

export interface GitOptions
  extends Pick<SpawnSyncOptions, "env" | "input" | "timeout" | "maxBuffer"> {
  cwd: string;
}

/** Runs git to its end. It does not throw if git fails or is missing, so check the status. */
export function runGit(args: string[], options: GitOptions): SpawnSyncReturns<string> {
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  // A repository's config can name a file monitor, which is a program that git would run.
  const safeArgs = ["-c", "core.fsmonitor=false", ...args];
  return spawnSync("git", safeArgs, { maxBuffer: MAX_OUTPUT_BYTES, ...options, encoding: "utf8" });
}

/** Those of the paths that git ignores. Outside a repository there are none. */
export function ignoredByGit(paths: string[], cwd: string): string[] {
  const { stdout } = runGit(["check-ignore", "-z", "--stdin"], { cwd, input: paths.join("\0") });
  return stdout?.split("\0").filter(Boolean) ?? [];
}
