// Compiles the TypeBox schemas into plain functions, so that no hook or parser ever loads TypeBox.
import { mkdirSync, writeFileSync } from "node:fs";
import type { TSchema } from "typebox";
import { Code } from "typebox/compile";
import { HOOK_EVENT_NAMES, HOOK_EVENTS } from "../src/hooks/events.js";
import {
  execEventSchemas,
  execItemSchemas,
  hookInputSchemas,
  hookOutputSchemas,
} from "../src/schemas/index.js";

interface JsonSchema {
  type?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
}

/** The source of an expression that tests `value`. */
function expression(schema: object): string {
  const { Code: code, External } = Code(schema as TSchema);
  const [, body] = /^const check_0 = \(\(value\) => (.*)\);$/m.exec(code) ?? [];
  if (!body) throw new Error(`TypeBox wrote a validator in an unknown form:\n${code}`);
  const inlined = body.replace(/External\[(\d+)\]/g, (_, index: string) =>
    String(External.variables[Number(index)]),
  );
  if (/\b(Guard|Hashing|check_\d+)\b/.test(inlined))
    throw new Error(`This validator needs TypeBox to run: ${body}`);
  return inlined;
}

const check = (schema: object): string => `(value) => ${expression(schema)}`;

/** One check a field, so that a mismatch can be named. */
function fieldChecks(
  { properties = {}, required = [] }: JsonSchema,
  nameOf = (source: string) => source,
): string {
  const checks = Object.entries(properties).map(([field, schema]) => {
    const test = expression(schema);
    const present = test === "true" ? "value !== undefined" : test;
    return `${field}: ${nameOf(`(value) => ${required.includes(field) ? present : `value === undefined || ${test}`}`)}`;
  });
  return `{ ${checks.join(", ")} }`;
}

/** One constant an event, with only what the runtime reads: a bundle carries just its own. */
function wireEvents(): string {
  const shared = new Map<string, string>([
    ['(value) => typeof value === "string"', "isText"],
    ['(value) => value === undefined || typeof value === "string"', "isOptionalText"],
    ['(value) => value === undefined || typeof value === "boolean"', "isOptionalFlag"],
  ]);
  const events = HOOK_EVENT_NAMES.map((name) => {
    const { since: _since, matcherValues: _values, ...facts } = HOOK_EVENTS[name];
    const { hook_event_name: _checkedByName, ...properties } = hookInputSchemas[name].properties;
    const fields = fieldChecks(
      { ...hookInputSchemas[name], properties } as JsonSchema,
      (test) => shared.get(test) ?? test,
    );
    const row = JSON.stringify({ name, ...facts })
      .slice(1, -1)
      .replace(/"(\w+)":/g, "$1:");
    return `/** What the runtime knows of ${name}. */\nexport const ${name}: WireEvent<"${name}"> = { ${row}, fields: ${fields} };`;
  });
  const constants = [...shared].map(([source, name]) => `const ${name} = ${source};`);
  return ['import type { WireEvent } from "../hooks/wire.js";', ...constants, ...events].join("\n");
}

/** Codex reads more than its schemas allow: null for an optional field, and any event's name. */
function asCodexReads(schema: JsonSchema): object {
  const properties = Object.entries(schema.properties ?? {}).map(([field, inner]) => {
    if (field === "hookEventName")
      return [field, { enum: HOOK_EVENT_NAMES.filter((name) => !HOOK_EVENTS[name].observesOnly) }];
    const read = inner.properties ? asCodexReads(inner) : inner;
    return [
      field,
      schema.required?.includes(field) || inner.type === "boolean"
        ? read
        : { anyOf: [read, { type: "null" }] },
    ];
  });
  return { ...schema, properties: Object.fromEntries(properties) };
}

function table(
  name: string,
  type: string,
  schemas: Record<string, object>,
  compile: (schema: object) => string,
): string {
  const rows = Object.entries(schemas).map(
    ([key, schema]) => `  [${JSON.stringify(key)}, ${compile(schema)}],`,
  );
  return `export const ${name}: ReadonlyMap<string, ${type}> = new Map([\n${rows.join("\n")}\n]);`;
}

function write(name: string, ...parts: string[]): void {
  const folder = new URL("../src/generated/", import.meta.url);
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    new URL(name, folder),
    `// @ts-nocheck\n// Written by scripts/generate.ts.\n${parts.join("\n")}\n`,
  );
}

const CHECK = "(value: unknown) => boolean";
const shape = (schema: object): string =>
  `{ check: ${check(schema)}, fields: ${fieldChecks(schema)} }`;
const SHAPE = `{ check: ${CHECK}; fields: Record<string, ${CHECK}> }`;

write("wire-events.ts", wireEvents());
write(
  "hook-outputs.ts",
  table("outputChecks", CHECK, hookOutputSchemas, (schema) => check(asCodexReads(schema))),
);
write(
  "exec.ts",
  table("eventShapes", SHAPE, execEventSchemas, shape),
  table("itemShapes", SHAPE, execItemSchemas, shape),
);
