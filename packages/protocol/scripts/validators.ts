// Turns TypeBox schemas into the source text of plain functions.
import type { TSchema } from "typebox";
import { Code } from "typebox/compile";

/** The keywords of JSON Schema that the generator reads. */
export interface JsonSchema {
  type?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  const?: unknown;
  enum?: unknown[];
  examples?: unknown[];
}

/** The source of an expression that tests a variable named `value`. */
function expressionFor(schema: object): string {
  const { Code: code, External } = Code(schema as TSchema);
  const body = /^const check_0 = \(\(value\) => (.*)\);$/m.exec(code)?.[1];
  if (!body) throw new Error(`TypeBox wrote a validator in an unknown form:\n${code}`);
  const inlined = body.replace(/External\[(\d+)\]/g, (_, index: string) =>
    String(External.variables[Number(index)]),
  );
  if (/\b(Guard|Hashing|check_\d+)\b/.test(inlined)) {
    throw new Error(`This validator needs TypeBox to run: ${body}`);
  }
  return inlined;
}

/** The source of a function that tests a whole value. */
export function validatorFor(schema: object): string {
  return `(value) => ${expressionFor(schema)}`;
}

/** The source of an expression that tests a field's `value`, which is undefined if it is absent. */
function fieldExpressionFor(schema: JsonSchema, isRequired: boolean): string {
  const test = expressionFor(schema);
  if (!isRequired) return `value === undefined || ${test}`;
  // A required field of any type must still be present.
  if (test === "true") return "value !== undefined";
  return test;
}

/**
 * The source of a function that tests an object against the schema that its `type` names, and
 * returns undefined if there is none. The parser calls it for every line, so it reads each field
 * once, and it picks the schema with a switch: a Map would first have to hash the type.
 */
export function validatorByTypeFor(schemas: Record<string, object>): string {
  const cases = Object.entries(schemas).flatMap(([type, schema]) => [
    `    case ${JSON.stringify(type)}:`,
    ...fieldStatementsFor(schema).map((statement) => `      ${statement}`),
    "      return true;",
  ]);
  const body = ["  let value;", "  switch (object.type) {", ...cases, "  }"];
  return ["(object) => {", ...body, "}"].join("\n");
}

/** Statements that return false at the first field of `object` that is wrong, `type` aside. */
function fieldStatementsFor({ properties = {}, required = [] }: JsonSchema): string[] {
  const { type: _checkedBySwitch, ...fields } = properties;
  return Object.entries(fields).flatMap(([field, schema]) => [
    `value = object.${field};`,
    `if (!(${fieldExpressionFor(schema, required.includes(field))})) return false;`,
  ]);
}

/**
 * The source of an object with one validator for each field, so that a mismatch can be named.
 * `sharedNames` maps a validator's source to the name of a constant that already holds it.
 */
export function fieldValidatorsFor(
  { properties = {}, required = [] }: JsonSchema,
  sharedNames: ReadonlyMap<string, string> = new Map(),
): string {
  const members = Object.entries(properties).map(([field, schema]) => {
    const source = `(value) => ${fieldExpressionFor(schema, required.includes(field))}`;
    return `${field}: ${sharedNames.get(source) ?? source}`;
  });
  return `{ ${members.join(", ")} }`;
}
