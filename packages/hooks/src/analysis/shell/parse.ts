import { LimitError, Trace } from "./trace.js";
import type { ParsedShell } from "./types.js";
import { readScript } from "./walk.js";
import { opaque } from "./words.js";

export function traceShell(line: string): Trace {
  const trace = new Trace();
  if (typeof line !== "string") {
    trace.cannotTell(typeof line, "the command is not a string");
    return trace;
  }
  try {
    if (line.includes("\0")) trace.cannotTell(line, "it holds a NUL character");
    readScript(trace, line, { place: "start", stdin: "terminal", depth: 0 });
  } catch (error) {
    trace.opaque.push(
      opaque(line, error instanceof LimitError ? error.message : `it could not be read: ${error}`),
    );
  }
  return trace;
}

/**
 * Lists every command that a Bash line may run, through wrappers, substitutions and nested shells, and tells code
 * from data. It never throws: past 1 MiB, 32 levels of nesting, 20,000 commands or 100,000 words, the line is
 * opaque.
 *
 * @example
 * parseShell("sudo sh -c 'rm -rf d'").commands.map(({ name }) => name); // ["sudo", "sh", "rm"]
 */
export function parseShell(line: string): ParsedShell {
  const trace = traceShell(line);
  return {
    commands: trace.steps.flatMap((step) => ("command" in step ? step.command : [])),
    opaque: trace.opaque,
  };
}
