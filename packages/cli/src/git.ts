import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { findUp, readIfFile } from "./files.js";

export interface Checkout {
  root: string;
  /** The checkout that holds the `.git` folder: `root`, or for a linked worktree another. Unset in a submodule. */
  mainRoot?: string;
}

/** Read from disk, so that it works for a folder that does not exist yet. */
export function findCheckout(folder: string): Checkout | undefined {
  const root = findUp(folder, ".git");
  if (!root) return undefined;
  if (statSync(join(root, ".git")).isDirectory()) return { root, mainRoot: root };
  const gitFolder = resolve(
    root,
    readIfFile(join(root, ".git"))?.replace("gitdir:", "").trim() ?? "",
  );
  const common = resolve(gitFolder, readIfFile(join(gitFolder, "commondir"))?.trim() ?? "");
  return {
    root,
    ...(common !== gitFolder && basename(common) === ".git" && { mainRoot: dirname(common) }),
  };
}

/** Those of the paths that git ignores. None outside a repository. */
export function ignoredByGit(paths: string[], cwd: string): string[] {
  // A repository's config can name a file monitor, which is a program to run.
  const args = ["-c", "core.fsmonitor=false", "check-ignore", "-z", "--stdin"];
  const { stdout } = spawnSync("git", args, { cwd, input: paths.join("\0"), encoding: "utf8" });
  return stdout?.split("\0").filter(Boolean) ?? [];
}
