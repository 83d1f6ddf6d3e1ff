import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import { analyse } from "../src/index.js";

/** A folder that is removed after the tests of the file. */
export function throwawayFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "analysis-")));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Makes files in a folder. `name/` is a folder, and `name -> target` is a link. */
export function fill(folder, entries) {
  for (const entry of entries) {
    const [name, target] = entry.split(" -> ");
    const path = join(folder, name);
    mkdirSync(name.endsWith("/") ? path : dirname(path), { recursive: true });
    if (target) symlinkSync(target, path);
    else if (!name.endsWith("/")) writeFileSync(path, `a ${name}\n`);
  }
}

/** A project on disk, and ways to make and analyse calls in it. */
export function project(entries) {
  const root = throwawayFolder();
  fill(root, [".git/HEAD", ...entries]);
  const input = (command, tool_name = "Bash") => ({
    tool_name,
    tool_input: { command },
    cwd: root,
  });
  const call = (command, options = {}) => analyse(input(command), { root, ...options });
  return { root, input, call };
}

/** The rows of a table whose columns are parted by two spaces or more. */
export function table(text) {
  const rows = text.trim().split("\n");
  return rows.map((row) => row.trim().split(/ {2,}/));
}
