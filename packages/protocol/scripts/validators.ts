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

function fieldValidatorFor(schema: JsonSchema, isRequired: boolean): string {
  const test = expressionFor(schema);
  if (!isRequired) return `(value) => value === undefined || ${test}`;
  // A required field of any type must still be present.
  if (test === "true") return "(value) => value !== undefined";
  return `(value) => ${test}`;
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
    const source = fieldValidatorFor(schema, required.includes(field));
    return `${field}: ${sharedNames.get(source) ?? source}`;
  });
  return `{ ${members.join(", ")} }`;
}
