// What brings back a resident hook's declaration or files. That depends on where the hook lives.
import { join, relative } from "node:path";
import { isInside, shellWord } from "@codex-kit/protocol/internal";
import { readIfFile, withSlashes } from "../../../files.js";
import { nearestProjectOutput } from "../../../install/last-build.js";
import { shortPath } from "../../../text/phrases.js";
import { gitOutput } from "../ask-git.js";
import type { ConfiguredHook } from "../configured-hooks.js";
import type { Surroundings } from "../read-hook-command.js";

/** Builds the hook's file again, from whichever folder the user is in. */
export function rebuildFix({ path, listing }: ConfiguredHook, cwd: string): string {
  if (listing?.source === "plugin") {
    const install = `codex plugin add ${shellWord(listing.pluginId ?? "PLUGIN")}`;
    return `Run \`${install}\` to install the plugin again. If that does not help, its author must build it again.`;
  }
  const output = nearestProjectOutput(cwd) === path ? "" : ` -o ${shellWord(shortPath(path, cwd))}`;
  return `Run \`codex-kit build${output}\`.`;
}

/**
 * Mends a file of a linked worktree that lacks what the main checkout's copy has.
 *
 * @param isSound - Judges the text of a copy.
 * @returns Undefined if the file is in no linked worktree, or the main checkout's copy is no better.
 */
export function worktreeFix(
  path: string,
  isSound: (text: string) => boolean,
  { cwd, checkout }: Surroundings,
): string | undefined {
  if (!checkout?.mainRoot) return undefined;
  const { root, mainRoot } = checkout;
  if (root === mainRoot || !isInside(path, root)) return undefined;
  const inCheckout = relative(root, path);
  const mainPath = join(mainRoot, inCheckout);
  const mainText = readIfFile(mainPath);
  if (mainText === undefined || !isSound(mainText)) return undefined;

  const mainHead = headOf(mainRoot);
  const merge = `git merge ${shellWord(mainHead)}`;
  const committed = gitOutput(["cat-file", "blob", `HEAD:${withSlashes(inCheckout)}`], mainRoot);
  if (committed === undefined || !isSound(committed)) {
    // With --worktrees, a worktree needs only the declaration, so git may go on ignoring the bundles.
    return `In ${mainRoot}, run \`codex-kit build --worktrees\` and commit the result. Then run \`${merge}\` here.`;
  }

  const isMerged = gitOutput(["merge-base", "--is-ancestor", mainHead, "HEAD"], root) !== undefined;
  if (!isMerged) return `Run \`${merge}\`.`;
  const restore = `git checkout -p ${shellWord(mainHead)} -- ${shellWord(relative(cwd, path))}`;
  return `Run \`${restore}\`, and accept what this worktree lacks.`;
}

/** The checkout's branch, or its commit if it is on none. */
function headOf(root: string): string {
  const branch = gitOutput(["symbolic-ref", "--quiet", "--short", "HEAD"], root);
  return (branch ?? gitOutput(["rev-parse", "HEAD"], root) ?? "HEAD").trim();
}
