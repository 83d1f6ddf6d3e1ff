import { spawnSync } from "node:child_process";

/** Those of the paths that git would leave out of a commit. Outside a repository, there are none. */
export function ignoredByGit(paths: string[], cwd: string): string[] {
  const input = paths.join("\0");
  // A repository's config can name a file monitor, which is a program that git would run.
  const args = ["-c", "core.fsmonitor=false", "check-ignore", "--stdin", "-z"];
  const { status, stdout } = spawnSync("git", args, { cwd, input, encoding: "utf8" });
  if (status !== 0) return [];
  return stdout.split("\0").filter(Boolean);
}
