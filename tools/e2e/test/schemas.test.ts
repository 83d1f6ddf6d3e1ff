import { execFileSync } from "node:child_process";
import { closeSync, openSync, readSync } from "node:fs";
import { HOOK_EVENTS } from "@codex-kit/protocol";
import { hookInputSchemas, hookOutputSchemas } from "@codex-kit/protocol/schemas";
import { CODEX_VERSIONS, codexBinary, NEWEST } from "@codex-kit/tools/codex";
import { expect, test } from "vitest";

/** Each schema is pretty-printed JSON, so it runs from its `$schema` line to the next brace in column 0. */
function embeddedSchemas(binary) {
  const found = execFileSync("grep", [
    "-abo",
    '^  "$schema": "http://json-schema.org/draft-07',
    binary,
  ]).toString();
  const file = openSync(binary);
  const texts = found.match(/^\d+/gm).map((offset) => {
    const buffer = Buffer.alloc(20_000);
    readSync(file, buffer, 0, buffer.length, Number(offset));
    return `{${buffer.toString().split("\n}")[0]}}`;
  });
  closeSync(file);
  return texts
    .filter((text) => /"title": "[\w-]+\.command\./.test(text))
    .map((text) => JSON.parse(text));
}

/** A schema as one line of text for each field, so that two dialects compare. */
function facts(schema, root, path = "") {
  const reference = (schema.allOf?.[0] ?? schema).$ref;
  if (reference) return facts(root.definitions[reference.split("/").pop()], root, path);
  const values = schema.enum ?? (schema.const && [schema.const]);
  if (values) return values.map((value) => `${path} may be ${value}`);
  const types = schema.anyOf?.map(({ type }) => type) ?? [schema.type ?? "anything"].flat();
  const fields = Object.entries(schema.properties ?? {}).flatMap(([name, inner]) => [
    `${path}.${name} is ${schema.required?.includes(name) ? "required" : "optional"}`,
    ...facts(inner, root, `${path}.${name}`),
  ]);
  return [`${path} has type ${types.toSorted()}`, ...fields];
}

test.each(CODEX_VERSIONS)("our schemas agree with those inside Codex %s", (version) => {
  const schemas = embeddedSchemas(codexBinary(version));
  const events = new Set();
  for (const theirs of schemas) {
    const [name, , side] = theirs.title.split(".");
    const event = name.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase());
    const ours = (side === "input" ? hookInputSchemas : hookOutputSchemas)[event];
    expect(ours, theirs.title).toBeDefined();
    events.add(event);
    const [theirFacts, ourFacts] = [facts(theirs, theirs), facts(ours, ours)];
    expect.soft(ourFacts, theirs.title).toEqual(expect.arrayContaining(theirFacts));
    // Ours also hold what newer versions added, which must then be optional.
    const extra = ourFacts.filter((fact) => !theirFacts.includes(fact));
    expect
      .soft(version === NEWEST ? extra : extra.filter((fact) => fact.endsWith("required")))
      .toEqual([]);
  }
  const inEveryVersion = Object.keys(HOOK_EVENTS).filter(
    (event) => HOOK_EVENTS[event].since === "0.145.0",
  );
  expect([...events]).toEqual(expect.arrayContaining(inEveryVersion));
});
