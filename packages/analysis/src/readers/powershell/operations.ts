// Operators. Those that build strings are followed, and any other gives a value that is not known.
import type { ShellWord } from "../../model/types.js";
import { concatenate } from "../../model/words.js";
import { assign } from "./assign.js";
import { evaluate } from "./evaluate.js";
import { elementsOf, listValue } from "./lists.js";
import { countValue, type Scope, sourceOf } from "./scope.js";
import { isIncrement, variablesIn } from "./syntax/queries.js";
import type { Node, Operation } from "./syntax/tree.js";
import { entryOf } from "./tables.js";
import {
  asWord,
  derivedValue,
  derivedWord,
  itemsOf,
  joinItems,
  knownText,
  type Value,
} from "./values.js";

export function readOperation(node: Operation, scope: Scope): Value {
  const { operators, operands } = node;
  const values = operands.map((operand) => evaluate(operand, scope));
  if (isIncrement(node)) {
    for (const name of variablesIn(operands[0] as Node)) assign(name, "unknown", scope);
  }
  const isBinary = operands.length > operators.length;
  if (!isBinary && operators[0] === ",") return listValue(values, scope);
  const result = isBinary ? applyOperators(operators, values, scope) : undefined;
  return result ?? derivedValue(`$(${sourceOf(node, scope)})`, values);
}

/** The tree has no precedence, so only operators of one kind are followed. */
function applyOperators(operators: string[], values: Value[], scope: Scope): Value | undefined {
  const [left, right] = values as [Value, Value];
  if (operators.every((operator) => operator === "+")) return sum(values);
  if (operators.every((operator) => /^-[ci]?replace$/.test(operator))) {
    // Each right operand is a pattern, and then what replaces it.
    const replacements = values.slice(1).flatMap(({ items }) => items.slice(1));
    return replaced(left, replacements);
  }
  if (operators.length > 1) return undefined;
  if (operators[0] === "-f") return format(left, right.items, scope);
  if (operators[0] === "[") return element(left, knownText(right) ?? "", scope);
  if (operators[0] !== "-join") return undefined;
  const separator = asWord(right);
  scope.trace.countText(separator.text.length * left.items.length);
  return { items: [joinItems(left.items, separator)] };
}

function element(owner: Value, index: string, scope: Scope): Value | undefined {
  const isPosition = /^\d+$/.test(index);
  return isPosition
    ? elementsOf(owner.items, scope)?.[Number(index)]
    : entryOf(owner, index, scope);
}

export function add(left: Value, right: Value): Value {
  return sum([left, right]) ?? derivedValue(asWord(left).text, [left, right]);
}

/** The first operand decides what `+` does: it adds numbers, joins strings, or extends a list. */
function sum(values: Value[]): Value | undefined {
  const [first] = values as [Value];
  if (first.isList || first.items.length !== 1) return { items: itemsOf(values), isList: true };
  if (first.entries || /^[\d.]+$/.test(knownText(first) ?? "")) return undefined;
  return { items: [concatenate(values.map(asWord))] };
}

/** Text after a replacement. It is not known, but shows what was put in, for rules about text. */
export function replaced(original: Value, replacements: ShellWord[]): Value {
  const added = replacements.map(({ text }) => `.Replace(…, '${text}')`).join("");
  return {
    items: [derivedWord(asWord(original).text + added, [...original.items, ...replacements])],
    isString: true,
  };
}

function format(template: Value, args: ShellWord[], scope: Scope): Value | undefined {
  const parts = knownText(template)?.split(/\{(\d+)\}/);
  const words: (ShellWord | string)[] = [];
  for (const [index, part] of parts?.entries() ?? []) {
    const isPlaceholder = index % 2 === 1;
    const word = isPlaceholder ? args[Number(part)] : part;
    if (word === undefined || /[{}]/.test(part)) return undefined;
    if (typeof word !== "string") countValue({ items: [word] }, scope);
    words.push(word);
  }
  return parts && { items: [concatenate(words)] };
}
