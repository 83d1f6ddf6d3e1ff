import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { fixture } from "../../../tools/src/fixtures.js";
import { CLI } from "../../../tools/src/paths.js";
import { printable } from "../src/text/printable.js";
import { guardSource, testProject } from "./support.js";

const BUILD = 'build -i "src/*.ts" -o .codex/hooks.json';
const FILES = {
  "src/guard.ts": guardSource(),
  "noisy.jsonl": `${fixture("0.177.3/exec/command-ok.jsonl")}noise\nnoise\n`,
  "cut.jsonl": fixture("0.177.3/exec/sigint.jsonl"),
};

/** Runs a line of Bash in which `kit` is the CLI, and file 3 is a pipe whose reader has left. */
async function runInShell(line) {
  const project = await testProject(FILES);
  const script = `kit() { "$NODE" "$CLI" "$@"; }; exec 3> >(exit); wait $!; ${line}`;
  return project.run("bash", ["-c", script], { env: { NODE: process.execPath, CLI } });
}

test.each([
  ["report --answer noisy.jsonl", 0],
  ["report --json noisy.jsonl", 0],
  ["report cut.jsonl", 2],
  ["report missing.jsonl", 3],
  ["decisions --json", 0],
  [BUILD, 0],
  ["--no-such-flag", 64],
])("%s keeps its exit code when both pipes are closed", async (args, status) => {
  expect(await runInShell(`kit ${args} >&3 2>&3`)).toMatchObject({ status, output: "" });
});

test.runIf(existsSync("/dev/full")).each([
  ["report noisy.jsonl", 74],
  ["report cut.jsonl", 2],
  [BUILD, 74],
  ["--help", 74],
])("%s says in one line that the disk is full", async (args, status) => {
  expect(await runInShell(`kit ${args} >/dev/full`)).toMatchObject({
    status,
    stderr: expect.stringMatching(/^The output could not be written: ENOSPC.*\n$/),
  });
});

test("a command for the CI runner is printed as text, and other colons are left alone", () => {
  expect(printable("a\n \u00a0::add-mask::x\nsee ##[error]y")).toBe(
    "a\n \u00a0\\u003a:add-mask::x\nsee ##\\u005berror]y",
  );
  expect(printable("::main()\nstd::a::b")).toBe("::main()\nstd::a::b");

  const value = { "##[key]": ["::a::b", "\\##[c"] };
  expect(JSON.parse(printable(JSON.stringify(value, null, 2)))).toEqual(value);
});
