import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGES, ROOT } from "../src/paths.js";

const RELATIVE_IMPORT = /^(?:import|export)\b[^;]*? from "(\.[^"]+)\.js";/gm;

const manifestIn = (folder) => JSON.parse(readFileSync(join(ROOT, folder, "package.json")));

/** The files that each source file imports from its own package, also for their types alone. */
function importGraph(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".ts"));
  const importsOf = (file) => {
    const matches = [...readFileSync(join(folder, file), "utf8").matchAll(RELATIVE_IMPORT)];
    return matches.map(([, path]) => join(dirname(file), `${path}.ts`));
  };
  return new Map(files.map((file) => [file, importsOf(file)]));
}

function circlesIn(graph) {
  const circles = [];
  const visited = new Set();
  function visit(file, route) {
    if (route.includes(file)) circles.push([...route.slice(route.indexOf(file)), file].join(" > "));
    if (visited.has(file)) return;
    visited.add(file);
    for (const next of graph.get(file) ?? []) visit(next, [...route, file]);
  }
  for (const file of graph.keys()) visit(file, []);
  return circles;
}

test("a circle is found, and a diamond is not one", () => {
  const graph = { a: ["b", "c"], b: ["d"], c: ["d", "e"], e: ["c"] };
  expect(circlesIn(new Map(Object.entries(graph)))).toEqual(["c > e > c"]);
});

test.each(PACKAGES.filter((folder) => folder !== "packages/analysis"))(
  "%s has no import circle",
  (folder) => {
    expect(circlesIn(importGraph(join(ROOT, folder, "src")))).toEqual([]);
  },
);

test("the root depends on all that the packages do, as an install from git needs", () => {
  const all = PACKAGES.flatMap((folder) => Object.entries(manifestIn(folder).dependencies));
  const thirdParty = all.filter(([name]) => !name.includes("codex"));
  expect(manifestIn(".").dependencies).toEqual(Object.fromEntries(thirdParty));
});
