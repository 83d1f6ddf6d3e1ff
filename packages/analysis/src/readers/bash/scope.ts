import type { SyntaxNode } from "unbash";
import type { Outcome } from "../../model/directory.js";
import { anyWord } from "../../model/words.js";
import type { Context, Trace } from "../trace.js";
import type { Variables } from "./variables.js";

/** What surrounds a piece of Bash code. */
export interface Scope extends Context {
  trace: Trace;
  /** Reads any node. The files that it calls are given it here, since the grammar is recursive. */
  readNode: (node: SyntaxNode, scope: Scope) => Outcome;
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
 * Reads code that may be skipped. Afterwards, the variables that it set are not known, and
 * neither is whether its output was printed.
 */
export function inBranch<Result>(scope: Scope, read: (inside: Scope) => Result): Result {
  const { trace, variables, stdout } = scope;
  const start = variables.startBranch();
  const printedBefore = stdout?.length;

  const result = trace.inBranch((branch) => read({ ...scope, branch }));

  variables.endBranch(start);
  const hasPrinted = stdout?.slice(printedBefore).some((word) => word.text !== "");
  if (hasPrinted) stdout?.push(anyWord(""));
  return result;
}

/** Reads code that is sure to run, but in a subshell. Afterwards, what it set is not known. */
export function inSubshell(scope: Scope, read: (inside: Scope) => void): void {
  const start = scope.variables.startBranch();
  scope.trace.assignments.confine(() => read(scope));
  scope.variables.endBranch(start);
}
