import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findProgram } from "../src/programs/registry.js";

test("every program in the table of the docs has a record", () => {
  const page = readFileSync(new URL("../../../docs/programs.md", import.meta.url), "utf8");
  const table = page.slice(page.indexOf("| Kind |"), page.indexOf("The table gives"));
  const names = [...table.matchAll(/`(.+?)`/g)].map(([, name]) => name);
  expect(names.length).toBeGreaterThan(100);
  expect(names.filter((name) => !findProgram(name, []))).toEqual([]);
});

test.each([
  ["GIT.EXE", "git"],
  ["npm.cmd", "npm"],
  ["gsed", "sed"],
  ["python3.12", "python"],
  ["mkfs.ext4", "mkfs"],
  ["constructor", undefined],
])("%s has the record of %s", (name, first) => {
  expect(findProgram(name, [])?.names[0]).toBe(first);
});
