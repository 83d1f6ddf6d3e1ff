// Lists that the line writes out. Their items are flat, as a command takes them. An index or a loop
// takes their elements instead, each of which may be a list itself.
import type { ShellWord } from "../../model/types.js";
import { itemsOf, type Value } from "./values.js";

/** Keyed by the array of items, because that is all that a pipeline passes on. */
const ELEMENTS = /*@__PURE__*/ new WeakMap<ShellWord[], Value[]>();

export function listValue(elements: Value[]): Value {
  const items = itemsOf(elements);
  ELEMENTS.set(items, elements);
  return { items, isList: true };
}

export function elementsOf(items: ShellWord[]): Value[] | undefined {
  return ELEMENTS.get(items);
}
