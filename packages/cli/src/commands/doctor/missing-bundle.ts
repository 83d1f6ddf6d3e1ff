import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { isInside, shellWord } from "@codex-kit/protocol/internal";
import { withSlashes } from "../../files.js";
import { gitOutput } from "./ask-git.js";
import type { ConfiguredHook } from "./configured-hooks.js";
import type { Surroundings } from "./read-hook-command.js";

/** Says why one of our bundles is missing, and gives the command that brings it back. */
export function explainMissingBundle(
  bundle: string,
  hook: ConfiguredHook,
  { cwd, checkout }: Surroundings,
): { cause: string; fix: string } | undefined {
  if (!hook.record || !bundle.endsWith(".mjs")) return undefined;
  if (!checkout || !isInside(bundle, checkout.root)) {
    return { cause: "It is a bundle that codex-kit built.", fix: "Run `codex-kit build`." };
  }

  const { root, mainRoot = root } = checkout;
  const inCheckout = relative(root, bundle);
  if (gitOutput(["cat-file", "-e", `HEAD:${withSlashes(inCheckout)}`], root) !== undefined) {
    return {
      cause: "This branch has the bundle, but it was deleted from the checkout.",
      fix: `Run \`git checkout HEAD -- ${shellWord(relative(cwd, bundle))}\`.`,
    };
  }
  if (mainRoot !== root && existsSync(join(mainRoot, inCheckout))) {
    return {
      cause:
        "Codex loads the main checkout's hooks, and this worktree's branch lacks their bundles.",
      fix: `Run \`codex-kit build --pinned\` in ${mainRoot}.`,
    };
  }
  return {
    cause: "This branch has the hook's entry, but its bundle was not committed or built.",
    fix: "Run `codex-kit build`.",
  };
}
