import { expect, test } from "vitest";
import { findProgram } from "../src/programs/registry.js";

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
