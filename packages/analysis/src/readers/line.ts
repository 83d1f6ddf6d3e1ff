// Where reading starts.

import { whyUnreadable } from "./limits.js";
import { followNested } from "./nested.js";
import type { ShellOptions } from "./options.js";
import { readCode } from "./shells.js";
import { type Context, opaque, Trace } from "./trace.js";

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
    const trace = new Trace("", programs, followsSuspects, followNested);
    trace.cannotTell(typeof line, "the command is not a string");
    return trace;
  }

  const trace = new Trace(line, programs, followsSuspects, followNested);
  trace.environment = options.environment;
  trace.supplements = options.supplements;
  // Every key is there from the start, since V8 is many times slower at a spread that adds one.
  const context: Context = {
    shell,
    directory: "start",
    stdin: { kind: "terminal", from: [] },
    depth: 0,
    wrappers: [],
    assignments: [],
    offset: 0,
    stdout: undefined,
    branch: undefined,
    isAlternative: false,
    isSuspected: false,
    variables: undefined,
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
