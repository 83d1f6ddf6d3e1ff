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

test.each(PACKAGES)("%s has no import circle", (folder) => {
  const circles = circlesIn(importGraph(join(ROOT, folder, "src")));
  expect(circles.filter((circle) => !circle.split(" > ").every(isRecursiveType))).toEqual([]);
});

/** A word can be the output of a command, which has words, so these types refer to each other. */
function isRecursiveType(file) {
  return /^model.(types|pieces|directory|command|action)\.ts$/.test(file);
}

test("no layer of the analysis imports a later one", () => {
  const layers = ["model", "programs", "readers", "files", "questions"];
  const layerOf = (file) => layers.findIndex((layer) => file.startsWith(layer));
  const upward = [...importGraph(join(ROOT, "packages/analysis/src"))].flatMap(
    ([file, imports]) => {
      const later = imports.filter((one) => layerOf(file) !== -1 && layerOf(one) > layerOf(file));
      return later.map((one) => `${file} > ${one}`);
    },
  );
  expect(upward).toEqual([]);
});

test("the root depends on all that the packages do, as an install from git needs", () => {
  const all = PACKAGES.flatMap((folder) => Object.entries(manifestIn(folder).dependencies));
  const thirdParty = all.filter(([name]) => !name.includes("codex"));
  expect(manifestIn(".").dependencies).toEqual(Object.fromEntries(thirdParty));
});
