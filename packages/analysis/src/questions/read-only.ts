import { type CallInput, toAnalysis } from "../files/analyse.js";
import type { AnalysedCommand, Analysis } from "../model/types.js";
import { hasUnquotedPath } from "../model/words.js";
import { INTERPRETATIONS, type RecordedCall } from "../programs/interpret.js";
import type { NestedCommand } from "../programs/types.js";

/**
 * Whether every part of a `Bash` call is known to change nothing and to run nothing else. Any doubt
 * gives false: a program with no record or given by its path, an option that its record does not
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
  return effects.every(({ kind }) => kind === "read") && commands.every(isReadOnlyCommand);
}

function isReadOnlyCommand(command: AnalysedCommand): boolean {
  const interpretation = INTERPRETATIONS.get(command);
  if (!interpretation?.program || interpretation.unrecorded) return false;
  if (command.program !== command.name || command.assignments.length > 0) return false;
  // Where letter case counts, `LS` and `ls.exe` are other programs than `ls`.
  if (command.shell === "bash" && !interpretation.program.names.includes(command.name))
    return false;
  return interpretation.nested.every(isFollowed) && interpretation.calls.every(isReadOnlyCall);
}

function isReadOnlyCall(call: RecordedCall): boolean {
  const { readOnly } = call.record;
  if (readOnly === "always") return true;
  if (!call.hasOnlyReadOnlyOptions || call.isUncertain) return false;
  // In `for f in src/*; do sort $f; done`, a file called `a -o b` would add an option.
  if (call.args.some(hasUnquotedPath)) return false;
  return typeof readOnly === "function" ? readOnly(call) : readOnly === true;
}

/** Whether the commands that this runs are all among those of the analysis. */
function isFollowed({ suspects, language, folder, script }: NestedCommand): boolean {
  if (suspects || language === "other" || folder === "remote") return false;
  return typeof script !== "object" || script.known;
}
