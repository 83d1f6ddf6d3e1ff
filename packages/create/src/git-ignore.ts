import { spawnSync } from "node:child_process";

/** Those of the paths that git would leave out of a commit. Outside a repository, there are none. */
export function ignoredByGit(paths: string[], cwd: string): string[] {
  const input = paths.join("\0");
  const { status, stdout } = spawnSync("git", ["check-ignore", "--stdin", "-z"], {
    cwd,
    input,
    encoding: "utf8",
  });
  if (status !== 0) return [];
  return stdout.split("\0").filter(Boolean);
}
