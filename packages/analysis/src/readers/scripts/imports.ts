// Follows the names that an import gives to modules and to their functions.
import type { Cursor } from "./tokens.js";
import type { Value } from "./values.js";

/** How many tokens a JavaScript import may have before its `from`. */
const MAX_IMPORT_LENGTH = 100;

type Variables = Map<string, Value>;

/** A module as the table of functions names it: `fs` for `node:fs/promises`. */
export function moduleNamed(specifier: string): Value {
  return { kind: "reference", name: specifier.replace(/^node:|\/promises$/g, "") };
}

/** Reads what follows `from` in Python's `from os import remove as rm, system`. */
export function readFromImport(cursor: Cursor, variables: Variables): void {
  const start = cursor.position;
  const module = dottedName(cursor);
  if (module && cursor.skip("import")) readImportedNames(cursor, variables, `${module}.`);
  else cursor.position = start;
}

/** Reads what follows `import`, in Python or in JavaScript. */
export function readImport(cursor: Cursor, variables: Variables): void {
  const length = lengthBeforeFrom(cursor);
  if (length === undefined) {
    readImportedNames(cursor, variables, "");
    return;
  }
  const end = cursor.position + length;
  const module = moduleNamed(cursor.peek(length + 1)?.text ?? "");
  while (cursor.position < end) {
    if (cursor.skip("{") && module.kind === "reference") {
      readImportedNames(cursor, variables, `${module.name}.`);
      continue;
    }
    const token = cursor.next();
    if (token?.kind === "name" && token.text !== "as") variables.set(token.text, module);
  }
}

/** In JavaScript's `import … from "module"`, the number of tokens before `from`. */
function lengthBeforeFrom(cursor: Cursor): number | undefined {
  for (let offset = 0; offset < MAX_IMPORT_LENGTH; offset++) {
    const text = cursor.codeAt(offset);
    if (text === "from" && cursor.peek(offset + 1)?.kind === "string") return offset;
    if (text === "" || text === ";" || text === "import") break;
  }
  return undefined;
}

function readImportedNames(cursor: Cursor, variables: Variables, prefix: string): void {
  cursor.skip("(");
  do {
    cursor.skip("\n");
    const name = dottedName(cursor);
    if (!name) return;
    const alias = cursor.skip("as") ? cursor.name() : name;
    if (alias) variables.set(alias, { kind: "reference", name: prefix + name });
  } while (cursor.skip(","));
}

function dottedName(cursor: Cursor): string {
  let name = cursor.name() ?? "";
  while (name !== "" && cursor.skip(".")) name += `.${cursor.name() ?? ""}`;
  return name;
}
