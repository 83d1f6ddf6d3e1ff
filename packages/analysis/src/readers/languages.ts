import type { Outcome } from "../model/directory.js";
import type { ShellOptions } from "../model/types.js";
import type { NestedCommand } from "../programs/types.js";
import { readBash } from "./bash/index.js";
import { readCmd, readPowerShell } from "./powershell/index.js";
import { type Context, opaque, Trace, whyUnreadable } from "./trace.js";

/** Hands code to the reader of its language. `nested` says how the code came to be run. */
export function readCode(
  trace: Trace,
  code: string,
  context: Context,
  nested: NestedCommand,
): Outcome {
  trace.enter(code.length, context.depth);
  switch (nested.language) {
    case "powershell":
      return readPowerShell(trace, code, { ...context, shell: "powershell" });
    case "cmd":
      return readCmd(trace, code, { ...context, shell: "powershell" });
    default:
      return readBash(trace, code, { ...context, shell: "bash" }, nested);
  }
}

export function checkShell(shell: string): void {
  if (shell !== "bash" && shell !== "powershell") {
    throw new TypeError(`Expected the shell "bash" or "powershell", but got "${shell}".`);
  }
}

/** Reads a whole command line. What cannot be read is opaque, so only a wrong option throws. */
export function traceLine(line: string, options: ShellOptions, followsSuspects: boolean): Trace {
  const { shell = "bash", programs = [] } = options;
  checkShell(shell);
  if (typeof line !== "string") {
    const trace = new Trace("", programs, followsSuspects);
    trace.cannotTell(typeof line, "the command is not a string");
    return trace;
  }

  const trace = new Trace(line, programs, followsSuspects);
  const context: Context = {
    shell,
    directory: "start",
    stdin: { kind: "terminal", from: [] },
    depth: 0,
    wrappers: [],
    assignments: [],
    offset: 0,
  };
  try {
    if (line.includes("\0")) trace.cannotTell(line, "it holds a NUL character");
    readCode(trace, line, context, { language: shell });
  } catch (error) {
    // `cannotTell` would throw again if the limit that was passed is its own.
    trace.opaque.push(opaque(line, whyUnreadable(error)));
  }
  return trace;
}
