import { join } from "node:path";
import { type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import { isFile } from "../../files.js";
import type { Checkout } from "../../git.js";
import { linkAdvice } from "../../install/target.js";
import { shortPath } from "../../text/phrases.js";

/** Finds a linked worktree whose hooks Codex never sees, since it looks for them elsewhere. */
export function checkWorktree(checkout: Checkout | undefined, cwd: string): Diagnostic[] {
  if (!checkout?.mainRoot) return [];
  const { root, mainRoot, isMainBare } = checkout;
  const [own, loaded] = [root, mainRoot].map((folder) => join(folder, ".codex/hooks.json"));
  if (!own || !loaded || !isFile(own) || isFile(loaded)) return [];

  const fix = isMainBare
    ? linkAdvice(root, mainRoot)
    : `Merge these hooks into the branch that ${mainRoot} has checked out.`;
  return [diagnostic("worktree-hooks-ignored", shortPath(own, cwd), { loaded, fix })];
}
