import type { ShellWord } from "../../model/types.js";
import { piecesOf } from "../../model/words.js";
import type { Scope } from "./scope.js";
import { variablesIn } from "./syntax/queries.js";
import type { Node } from "./syntax/tree.js";
import { asWord, changedValue, derivedValue, derivedWord, type Value } from "./values.js";
import { variableKey } from "./variables.js";

/** A word of more pieces is stored as one unknown piece, so that using it again stays cheap. */
const MAX_PIECES = 50;

/** Changes the variable of an expression such as `$list[0]`, by putting values into its object. */
export function putInto(target: Node, added: Value[], scope: Scope): void {
  for (const name of variablesIn(target)) {
    const stored = scope.session.variables.get(name);
    const original = typeof stored === "object" ? stored : derivedValue(`$${name}`);
    assign(name, changedValue(original, added), scope);
  }
}

export function assign(name: string, value: Value | "unknown", scope: Scope): void {
  const { trace, session } = scope;
  const key = variableKey(name);
  if (key === "null") return;
  const isOnOtherDrive = /^(?!env:)\w+:/.test(key);
  if (isOnOtherDrive) trace.cannotTell(name, "an assignment sets a file, a function or an alias");
  // The environment and PowerShell's own settings change what later commands do.
  // The settings have long names that start with PS, such as $PSDefaultParameterValues.
  if (/^(env:|ps[a-z]{6})/.test(key)) trace.hasHarmlessSyntax = false;
  if (key.startsWith("env:")) {
    const word = asWord(value === "unknown" ? derivedValue(`$${name}`) : value);
    const variable = name.slice("env:".length);
    trace.addAssignment(variable, word, scope);
    trace.assignments.export(variable);
  }
  session.variables.set(key, value === "unknown" ? value : compact(value));
}

function compact(value: Value): Value {
  const isLong = (word: ShellWord): boolean => piecesOf(word).length > MAX_PIECES;
  if (!value.items.some(isLong)) return value;
  const items = value.items.map((word) => (isLong(word) ? derivedWord(word.text, [word]) : word));
  return { ...value, items };
}
