import { paths } from "../support/builtins.js";
import { runGit } from "../support/git.js";

const WORKTREE_LINE = /^worktree (.+)$/gm;

/**
 * A folder, and the same folder in each worktree of its repository. A worktree that was deleted
 * counts until git prunes it.
 */
export function inEveryWorktree(folder: string): string[] {
  const pathInRepository = askGit(folder, "rev-parse", "--show-prefix").trimEnd();
  const listing = askGit(folder, "worktree", "list", "--porcelain");
  const roots = [...listing.matchAll(WORKTREE_LINE)].map(([, root = ""]) => root);
  const folders = roots.map((root) => paths.resolve(root, pathInRepository));
  return [...new Set([paths.resolve(folder), ...folders])];
}

/** The answer is empty outside a repository, and where git is not installed. */
function askGit(cwd: string, ...args: string[]): string {
  return runGit(args, { cwd }).stdout ?? "";
}
