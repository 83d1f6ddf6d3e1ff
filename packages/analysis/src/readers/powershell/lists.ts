// Lists that the line writes out. Their items are flat, as a command takes them. An index or a loop
// takes their elements instead, each of which may be a list itself.

import type { ShellWord } from "../../model/types.js";
import type { Scope } from "./scope.js";
import { itemsOf, type Value } from "./values.js";

export function listValue(elements: Value[], { session }: Scope): Value {
  const items = itemsOf(elements);
  session.lists.set(items, elements);
  return { items, isList: true };
}

export function elementsOf(items: ShellWord[], { session }: Scope): Value[] | undefined {
  return session.lists.get(items);
}
