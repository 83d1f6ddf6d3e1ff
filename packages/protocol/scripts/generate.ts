// Compiles the TypeBox schemas into plain functions and data, so that no hook or parser ever loads
// TypeBox.
import { mkdirSync, writeFileSync } from "node:fs";
import { HOOK_EVENT_NAMES, HOOK_EVENTS, type HookEventName } from "../src/hooks/events.js";
import {
  execEventSchemas,
  execItemSchemas,
  hookInputSchemas,
  hookOutputSchemas,
} from "../src/schemas/index.js";
import {
  fieldValidatorsFor,
  type JsonSchema,
  validatorByTypeFor,
  validatorFor,
} from "./validators.js";

const VALIDATOR_TYPE = "(value: unknown) => boolean";
const FIELDS_TYPE = `Record<string, ${VALIDATOR_TYPE}>`;
const BY_TYPE_TYPE = "(object: Record<string, unknown>) => boolean | undefined";

/** The validators that most fields need, by their source, with the constant that holds each. */
const SHARED_VALIDATORS = new Map([
  ['(value) => typeof value === "string"', "isText"],
  ['(value) => value === undefined || typeof value === "string"', "isOptionalText"],
  ['(value) => value === undefined || typeof value === "boolean"', "isOptionalFlag"],
]);

/** Each event is a constant of its own, so that a bundle carries only the event that it handles. */
function wireEvent(name: HookEventName): string {
  const { since: _since, matcherValues: _values, ...facts } = HOOK_EVENTS[name];
  const schema = hookInputSchemas[name];
  const { hook_event_name: _checkedByName, ...properties } = schema.properties;
  const fields = fieldValidatorsFor({ ...schema, properties } as JsonSchema, SHARED_VALIDATORS);
  const members = Object.entries({ name, ...facts }).map(
    ([fact, value]) => `${fact}: ${JSON.stringify(value)}`,
  );
  return [
    `/** What the runtime knows of ${name}. */`,
    `export const ${name}: WireEvent<"${name}"> = { ${members.join(", ")}, fields: ${fields} };`,
  ].join("\n");
}

/** Codex reads more than its schemas allow: null for an optional field, and any event's name. */
function asCodexReads(schema: JsonSchema): object {
  const properties: Record<string, object> = {};
  for (const [field, fieldSchema] of Object.entries(schema.properties ?? {})) {
    const isRequired = schema.required?.includes(field) ?? false;
    properties[field] = fieldAsCodexReads(field, fieldSchema, isRequired);
  }
  return { ...schema, properties };
}

function fieldAsCodexReads(field: string, schema: JsonSchema, isRequired: boolean): object {
  if (field === "hookEventName") {
    return { enum: HOOK_EVENT_NAMES.filter((name) => !HOOK_EVENTS[name].observesOnly) };
  }
  const accepted = schema.properties ? asCodexReads(schema) : schema;
  if (isRequired || schema.type === "boolean") return accepted;
  return { anyOf: [accepted, { type: "null" }] };
}

/** An object with the example of each required field. */
function exampleOf({ properties = {}, required = [] }: JsonSchema): object {
  const example: Record<string, unknown> = {};
  for (const [field, schema] of Object.entries(properties)) {
    if (!required.includes(field)) continue;
    const [value] = schema.examples ?? schema.enum ?? [schema.const];
    if (value === undefined) throw new Error(`Give the schema of ${field} an \`examples\` list.`);
    example[field] = value;
  }
  return example;
}

/** The source of an exported map, with one entry for each schema. */
function table(
  name: string,
  valueType: string,
  schemas: Record<string, object>,
  compile: (schema: object) => string,
): string {
  const rows = Object.entries(schemas).map(
    ([key, schema]) => `  [${JSON.stringify(key)}, ${compile(schema)}],`,
  );
  const opening = `export const ${name}: ReadonlyMap<string, ${valueType}> = new Map([`;
  return [opening, ...rows, "]);"].join("\n");
}

function writeModule(name: string, statements: string[]): void {
  const folder = new URL("../src/generated/", import.meta.url);
  const lines = ["// @ts-nocheck", "// Written by scripts/generate.ts.", ...statements];
  mkdirSync(folder, { recursive: true });
  writeFileSync(new URL(name, folder), `${lines.join("\n")}\n`);
}

writeModule("wire-events.ts", [
  'import type { WireEvent } from "../hooks/wire.js";',
  ...[...SHARED_VALIDATORS].map(([source, name]) => `const ${name} = ${source};`),
  ...HOOK_EVENT_NAMES.map(wireEvent),
]);
writeModule("hook-outputs.ts", [
  table("outputChecks", VALIDATOR_TYPE, hookOutputSchemas, (schema) =>
    validatorFor(asCodexReads(schema)),
  ),
]);
writeModule("example-inputs.ts", [
  table("exampleInputs", "Record<string, unknown>", hookInputSchemas, (schema) =>
    JSON.stringify(exampleOf(schema)),
  ),
]);
writeModule("exec.ts", [
  `export const checkEvent: ${BY_TYPE_TYPE} = ${validatorByTypeFor(execEventSchemas)};`,
  `export const checkItem: ${BY_TYPE_TYPE} = ${validatorByTypeFor(execItemSchemas)};`,
  table("eventFields", FIELDS_TYPE, execEventSchemas, fieldValidatorsFor),
  table("itemFields", FIELDS_TYPE, execItemSchemas, fieldValidatorsFor),
]);
