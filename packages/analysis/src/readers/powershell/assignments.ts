// Reading and setting variables.

import type { ShellWord } from "../../model/types.js";
import { folderWord, wordFrom } from "../../model/words.js";
import { assign, putInto } from "./assign.js";
import { evaluate } from "./evaluate.js";
import { cast } from "./members.js";
import { add } from "./operations.js";
import { currentFolder, environmentFolder } from "./paths.js";
import { countValue, directoryOf, type Scope } from "./scope.js";
import { variablesIn } from "./syntax/queries.js";
import type { Assignment, Node } from "./syntax/tree.js";
import { withEntry } from "./tables.js";
import { derivedValue, noValue, textValue, type Value } from "./values.js";
import { variableKey } from "./variables.js";

/** Variables that PowerShell itself sets, and that are therefore never empty by mistake. */
const AUTOMATIC = /^(_|psitem|args|input|matches|error|host|profile|lastexitcode|pshome|[?^$])$/;

export function readVariable(name: string, scope: Scope): Value {
  const { variables } = scope.session;
  const key = variableKey(name);
  const stored = variables.get(key === "psitem" ? "_" : key);
  if (typeof stored === "object") return countValue(stored, scope);
  if (stored === "unknown") return derivedValue(`$${name}`);
  if (/^[a-z]:/.test(key)) scope.trace.cannotTell(name, "a variable stands for a file's content");
  if (key === "null") return noValue();
  if (key === "true") return textValue("True");
  if (key === "false") return textValue("False");

  if (scope.isCondition) variables.noteTest(name);
  const mayBeUnset = variables.mayBeUnset(name) && !AUTOMATIC.test(key);
  const word =
    builtInVariable(name, scope) ?? wordFrom([{ kind: "unknown", text: `$${name}`, mayBeUnset }]);
  return { items: [word] };
}

function builtInVariable(name: string, scope: Scope): ShellWord | undefined {
  const key = variableKey(name);
  if (key === "home") return folderWord("home", `$${name}`);
  if (key === "pwd") return currentFolder(directoryOf(scope));
  if (key === "pid") return wordFrom([{ kind: "generated", text: "$PID", standIn: "99999" }]);
  return key.startsWith("env:") ? environmentFolder(name.slice("env:".length)) : undefined;
}

export function readAssignment(
  { target, operator, value: right }: Assignment,
  scope: Scope,
): Value {
  const value = evaluate(right, scope);
  const name = plainVariable(target);
  if (name === undefined) {
    assignToPart(target, operator, value, scope);
  } else if (operator === "=") {
    assign(name, target.type === "type" ? cast(target.name, value, scope) : value, scope);
  } else if (operator === "+=") {
    assign(name, add(readVariable(name, scope), value), scope);
  } else {
    assign(name, derivedValue(`$${name}`, [value]), scope);
  }
  return value;
}

function plainVariable(target: Node): string | undefined {
  const node = target.type === "type" ? target.operand : target;
  return node?.type === "variable" ? node.name : undefined;
}

/** Assigns to a property, an element or several variables at once. */
function assignToPart(target: Node, operator: string, value: Value, scope: Scope): void {
  evaluate(target, scope);
  if (target.type === "list") {
    for (const name of variablesIn(target)) assign(name, "unknown", scope);
  } else if (operator !== "=" || !setEntry(target, value, scope)) {
    putInto(target, [value], scope);
  }
  // Setting a property can change a file, as `IsReadOnly` does. The console's encoding cannot.
  const owner = target.type === "member" ? target.target : undefined;
  const isConsole = owner?.type === "type" && /^(system\.)?console$/i.test(owner.name);
  if (!isConsole && target.type !== "list") scope.trace.hasHarmlessSyntax = false;
}

/** Follows `$table.key = value`. Returns false if the target is anything else. */
function setEntry(target: Node, value: Value, scope: Scope): boolean {
  if (target.type !== "member" || target.target.type !== "variable") return false;
  const { name } = target.target;
  const table = scope.session.variables.get(name);
  if (typeof table !== "object" || !table.entries || target.name.type !== "text") return false;
  assign(name, withEntry(table.entries, target.name.value, value, scope), scope);
  return true;
}
