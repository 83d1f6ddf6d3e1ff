// Whether a record says that a command changes nothing.
import type { Shell, ShellAssignment, ShellCommand } from "../model/types.js";
import { hasUnquotedPath } from "../model/words.js";
import type { Interpretation, RecordedCall } from "./interpret.js";
import type { NestedCommand } from "./types.js";

type Spelling = ShellCommand & { shell: Shell; assignments: ShellAssignment[] };

export function isReadOnlyCommand(command: Spelling, interpretation: Interpretation): boolean {
  const { program, unrecorded, nested, calls } = interpretation;
  if (!program || unrecorded) return false;
  if (command.program !== command.name || command.assignments.length > 0) return false;
  // Where letter case counts, `LS` and `ls.exe` are other programs than `ls`.
  if (command.shell === "bash" && !program.names.includes(command.name)) return false;
  return nested.every(isFollowed) && calls.every(isReadOnlyCall);
}

function isReadOnlyCall(call: RecordedCall): boolean {
  const { readOnly } = call.record;
  if (readOnly === "always") return true;
  if (!readOnly || !call.hasOnlyReadOnlyOptions || call.isUncertain) return false;
  // In `for f in src/*; do sort $f; done`, a file called `a -o b` would add an option.
  if (call.args.some(hasUnquotedPath)) return false;
  return readOnly === true || readOnly(call);
}

/** Whether the commands that this runs are all among those of the analysis. */
function isFollowed({ suspects, file, language, folder, script }: NestedCommand): boolean {
  if (suspects || file || language === "other" || folder === "remote") return false;
  return typeof script !== "object" || script.known;
}
