// The state of the shell while a line is read, and the ways in which code may be skipped or repeated.

import {
  after,
  either,
  type Outcome,
  stayIn,
  type WorkingDirectory,
} from "../../model/directory.js";
import type { ShellWord } from "../../model/types.js";
import type { Context, Trace } from "../trace.js";
import { forEachNode, isIncrement, variablesIn } from "./syntax/queries.js";
import type { Node, ScriptBlock, Span } from "./syntax/tree.js";
import type { Block, Value } from "./values.js";
import type { Variables } from "./variables.js";

/** The folders that `Push-Location` has saved, the latest first. */
export interface LocationStack {
  top: WorkingDirectory;
  rest: LocationStack | undefined;
}

/** One PowerShell process. `Invoke-Expression` shares it with the code around it. */
export interface Session {
  variables: Variables;
  /** Where the shell is after the last command. */
  location: Outcome;
  stack: LocationStack | undefined;
  /** The folder of the process. .NET methods use it, and `Set-Location` does not change it. */
  processDirectory: WorkingDirectory;
  /** By their names in lower case. */
  functions: Map<string, Block>;
  /** Blocks that nothing has run so far. They are read at the end. */
  unread: Map<ScriptBlock, Block>;
  running: Set<ScriptBlock>;
  /** A list and a pipeline pass on only words, so the word of each table leads back to its entries. */
  tables: Map<ShellWord, Map<string, Value>>;
  /** The elements of each list, by its array of items, which is all that a pipeline passes on. */
  lists: Map<ShellWord[], Value[]>;
}

export interface Scope extends Context {
  trace: Trace;
  /** Reads any node. The files that it calls are given it here, since the grammar is recursive. */
  readNode: (node: Node, scope: Scope) => Value;
  session: Session;
  /** The code being read. */
  source: string;
  /** How many times the loops around this code have it read. */
  rounds: number;
  /** The variable that holds the item of the nearest loop. */
  itemVariable?: string;
  /** Whether this is the condition of an `if`. */
  isCondition?: boolean;
}

export function sourceOf({ start, end }: Span, scope: Scope): string {
  return scope.source.slice(start, end);
}

export function directoryOf({ session }: Scope): WorkingDirectory {
  return after(session.location);
}

/** The context of a command or an effect at this point of the line. */
export function contextOf(scope: Scope): Scope {
  return { ...scope, directory: directoryOf(scope) };
}

/** Each node counts as a word against the limit, every time that a loop or a call has it read. */
export function countNode({ trace }: Scope): void {
  trace.countWords(1);
}

/** Counts a value against the limits, since variables and operators can make a short line huge. */
export function countValue(value: Value, { trace }: Scope): Value {
  trace.countWords(value.items.length);
  for (const { text } of value.items) trace.countText(text.length);
  return value;
}

/** Reads code that may be skipped. */
export function inBranch<Result>(scope: Scope, read: (inside: Scope) => Result): Result {
  const { session, trace } = scope;
  const { stack } = session;
  const before = directoryOf(scope);
  session.location = stayIn(before);
  const result = trace.inBranch((branch) =>
    session.variables.inBranch(() => read({ ...scope, branch })),
  );
  session.location = stayIn(either(before, directoryOf(scope)));
  if (session.stack !== stack) session.stack = { top: "unknown", rest: undefined };
  return result;
}

/** Reads code that may run any number of times. `tree` is that code. */
export function inLoop<Result>(
  tree: unknown,
  scope: Scope,
  read: (inside: Scope) => Result,
): Result {
  const { session } = scope;
  // A later round sees what an earlier one has assigned.
  forEachNode(tree, (node) => {
    countNode(scope);
    if (node.type !== "assignment" && !isIncrement(node)) return;
    const target = node.type === "assignment" ? node.target : node;
    for (const name of variablesIn(target)) session.variables.set(name, "unknown");
  });

  const before = directoryOf(scope);
  const result = inBranch(scope, read);
  if (before === "unknown" || directoryOf(scope) === before) return result;
  // A later round also starts wherever the one before has ended.
  session.location = stayIn("unknown");
  inBranch(scope, read);
  session.location = stayIn("unknown");
  return result;
}
