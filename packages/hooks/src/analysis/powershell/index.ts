// The entry to the PowerShell reader. trace.ts describes what a reader does. The analysis calls
// these for `shell: "powershell"`, `pwsh -Command`, `-EncodedCommand` and `cmd /c`, and has already
// checked the code's length and depth.
//
// Hand a cmdlet to `invoke` with its record as `program`, and a native program with none. Records
// for `bash -c`, `wsl`, `pwsh` and `cmd` exist, and lead to the right reader. Paths stay as they are
// written: paths/ knows drives, backslashes and letter case.
import { type Outcome, stayIn } from "../directory.js";
import type { Context, Trace } from "../trace.js";

/** Reads PowerShell code. */
export function readPowerShell(trace: Trace, code: string, context: Context): Outcome {
  trace.cannotTell(code, "that shell's language is not Bash");
  return stayIn(context.directory);
}

/** Reads what follows `cmd /c`. */
export function readCmd(trace: Trace, code: string, context: Context): Outcome {
  trace.cannotTell(code, "that shell's language is not Bash");
  return stayIn(context.directory);
}
