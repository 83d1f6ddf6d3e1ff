import { type CallInput, toAnalysis } from "../files/analyse.js";
import type { Analysis } from "../model/types.js";

/**
 * Whether every part of a `Bash` call is known to change nothing and to run nothing else. Any doubt
 * gives false: a program with no definition or given by its path, an option that its definition does not
 * list as harmless, or an assignment in front. Settings on disk, such as git's, are taken as the
 * user's own. A read-only call may still read a secret, so ask `reads` too.
 *
 * @param call A hook's input, or the result of `analyse`.
 * @example
 * const isSafe = isReadOnly(input) && reads(input, ".env") === "no";
 */
export function isReadOnly(call: CallInput | Analysis): boolean {
  const analysis = toAnalysis(call);
  const { commands, effects, opaque } = analysis;
  if (commands.length === 0 || opaque.length > 0 || !analysis.hasHarmlessSyntax) return false;
  return effects.every(({ kind }) => kind === "read") && commands.every((one) => one.isReadOnly);
}
