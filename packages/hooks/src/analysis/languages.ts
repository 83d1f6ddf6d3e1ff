import type { Outcome } from "./directory.js";
import { readCmd, readPowerShell } from "./powershell/index.js";
import type { NestedCommand } from "./programs/types.js";
import type { Context, Trace } from "./trace.js";

/** Hands code to the reader of its language. `nested` says how the code came to be run. */
export function readCode(
  trace: Trace,
  code: string,
  context: Context,
  nested: NestedCommand,
): Outcome {
  trace.enter(code.length, context.depth);
  if (nested.language === "cmd") return readCmd(trace, code, { ...context, shell: "powershell" });
  return readPowerShell(trace, code, { ...context, shell: "powershell" });
}
