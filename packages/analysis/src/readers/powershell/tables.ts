import { countValue, type Scope } from "./scope.js";
import { combine, derivedWord, itemsOf, joinItems, type Value } from "./values.js";

/** `entries` is left out if a key comes at run time. Its keys are in lower case. */
export function tableValue(values: Value[], entries: Value["entries"], scope: Scope): Value {
  const items = itemsOf(values);
  const word = derivedWord(`@{${joinItems(items, "; ").text}}`, items);
  if (entries) scope.session.tables.set(word, entries);
  return countValue({ items: [word], entries }, scope);
}

/** What a table, or each table of a list, holds under a key, if that is known. */
export function entryOf({ items }: Value, key: string, { session }: Scope): Value | undefined {
  const found = items.map((item) => session.tables.get(item)?.get(key.toLowerCase()));
  const isKnown = found.length > 0 && found.every((value) => value !== undefined);
  return isKnown ? combine(found) : undefined;
}

/** A table after `$table.key = value`. */
export function withEntry(
  entries: Map<string, Value>,
  key: string,
  value: Value,
  scope: Scope,
): Value {
  const changed = new Map(entries).set(key.toLowerCase(), value);
  scope.trace.countWords(changed.size);
  return tableValue([...changed.values()], changed, scope);
}
