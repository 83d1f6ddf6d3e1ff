import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gitRootOf } from "@codex-kit/protocol/internal";
import { isFolder, readIfFile } from "./files.js";

/** A lock that is older than this belongs to a git that crashed or that waits for an editor. */
const LIVE_LOCK_MS = 10_000;
export interface Checkout {
  root: string;
  /**
   * The checkout that holds the git folder, and whose hooks Codex loads. That is `root`, except in a
   * linked worktree. It is unset in a submodule.
   */
  mainRoot?: string;
  /** It is set if `mainRoot` has no files of its own, as `shop` with `shop/.bare` and `shop/main`. */
  isMainBare?: boolean;
  /** The git folder that all of the repository's worktrees share. */
  gitFolder: string;
}

/** Reads the disk and does not ask git, so that it works for a folder that does not exist yet. */
export function findCheckout(folder: string): Checkout | undefined {
  const root = gitRootOf(folder);
  if (!root) return undefined;

  const { own, common } = gitFoldersOf(root);
  const checkout = { root, gitFolder: common };
  if (own === join(root, ".git")) return { ...checkout, mainRoot: root };

  const mainRoot = dirname(common);
  const isLinkedWorktree = common !== own && gitFoldersOf(mainRoot).own === common;
  if (!isLinkedWorktree) return checkout;
  const isMainBare = /^\s*bare\s*=\s*true\b/im.test(readIfFile(join(common, "config")) ?? "");
  return { ...checkout, mainRoot, isMainBare };
}

/** The git folder of this checkout alone, and the one that all of its worktrees share. */
function gitFoldersOf(root: string): { own: string; common: string } {
  const dotGit = join(root, ".git");
  if (isFolder(dotGit)) return { own: dotGit, common: dotGit };

  const pointer = readIfFile(dotGit) ?? "";
  const own = resolve(root, pointer.replace("gitdir:", "").trim());
  const commonPointer = readIfFile(join(own, "commondir")) ?? "";
  return { own, common: resolve(own, commonPointer.trim()) };
}

/** Whether git is changing the checkout around this folder right now, as in a switch of branch. */
export function isGitAtWork(folder: string): boolean {
  const checkout = findCheckout(folder);
  if (!checkout) return false;
  const lockPath = join(gitFoldersOf(checkout.root).own, "index.lock");
  const lock = statSync(lockPath, { throwIfNoEntry: false });
  return lock !== undefined && Date.now() - lock.mtimeMs < LIVE_LOCK_MS;
}
