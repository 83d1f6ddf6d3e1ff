import type { Context, Trace } from "../trace.js";
import { anyWord } from "../words.js";
import type { Variables } from "./variables.js";

/** What surrounds a piece of Bash code. */
export interface Scope extends Context {
  trace: Trace;
  /** The text that the positions of the syntax tree refer to. */
  source: string;
  variables: Variables;
  /** The code is run by `sh`, which may lack Bash's own syntax. */
  isPosix: boolean;
  isInFunction: boolean;
  /** How many times the loops around this code have it read. */
  repetitions: number;
  /** How many of `assignments` are already among `variables`. */
  appliedAssignments: number;
}

export function sourceOf(node: { pos: number; end: number }, { source }: Scope): string {
  return source.slice(node.pos, node.end);
}

/**
 * Reads code that may be skipped, or that runs in a subshell. Afterwards, the variables that it set
 * are not known, and neither is whether its output was printed.
 */
export function inBranch<Result>(scope: Scope, read: (inside: Scope) => Result): Result {
  const { trace, variables, stdout } = scope;
  const branch = { endsAt: Number.POSITIVE_INFINITY };
  const start = variables.startBranch();
  const printed = stdout?.length;

  const result = read({ ...scope, branch });

  variables.endBranch(start);
  branch.endsAt = trace.steps.length;
  if (stdout?.slice(printed).some((word) => word.text !== "")) stdout.push(anyWord(""));
  return result;
}

/** Reads code that is sure to run, but in a subshell. The variables that it sets are not kept. */
export function inSubshell(scope: Scope, read: () => void): void {
  const start = scope.variables.startBranch();
  read();
  scope.variables.endBranch(start);
}
