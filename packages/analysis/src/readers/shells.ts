import type { Outcome } from "../model/directory.js";
import type { NestedCommand } from "../programs/types.js";
import { readBash } from "./bash/index.js";
import { readCmd, readPowerShell } from "./powershell/index.js";
import type { Context, Trace } from "./trace.js";

/** Hands code to the reader of its shell. `nested` says how the code came to be run. */
export function readCode(
  trace: Trace,
  code: string,
  context: Context,
  nested: NestedCommand,
): Outcome {
  trace.enter(code.length, context.depth);
  const read = (): Outcome => readInLanguage(trace, code, context, nested);
  const isOtherShell = context.depth > 0 && nested.inShell !== "now";
  return isOtherShell ? trace.assignments.confine(read) : read();
}

function readInLanguage(
  trace: Trace,
  code: string,
  context: Context,
  nested: NestedCommand,
): Outcome {
  switch (nested.language) {
    case "powershell":
      return readPowerShell(trace, code, { ...context, shell: "powershell" });
    case "cmd":
      return readCmd(trace, code, { ...context, shell: "powershell" });
    default:
      return readBash(trace, code, { ...context, shell: "bash" }, nested);
  }
}
