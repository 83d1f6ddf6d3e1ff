// Inputs that are larger than the heap, or than a function's list of arguments.
import { describe, expect, test } from "vitest";
import { fixture } from "../../../tools/src/fixtures.js";
import { CLI } from "../../../tools/src/paths.js";
import { runProgram } from "../../../tools/src/project.js";
import { callHook, guardSource, testProject } from "./support.js";

const recorded = (name) => fixture("0.177.3/exec", `${name}.jsonl`);

test("a build holds only some of its bundles in memory, and each still gets its own code", async () => {
  const names = Array.from({ length: 300 }, (_, index) => `guard-${index}`);
  const sources = names.map((name) => [
    `src/${name}.ts`,
    `import words from "../words.txt"; globalThis.words = words;\n${guardSource(undefined, name)}`,
  ]);
  // Together, the bundles are larger than the heap.
  const words = "word ".repeat(70_000);
  const project = await testProject({ ...Object.fromEntries(sources), "words.txt": words });
  const flags = ["-i", "src/*.ts", "-o", ".codex/hooks.json", "--stable-names", "--no-sourcemap"];
  const env = { NODE_OPTIONS: "--max-old-space-size=96" };
  expect(await project.cli(flags, { env })).toMatchObject({ status: 0 });

  for (const name of ["guard-0", "guard-150", "guard-99"]) {
    const { stdout } = await callHook(project, `node .codex/bin/${name}.mjs`);
    expect(JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason).toBe(name);
  }
});

describe("a run that is larger than the heap", () => {
  const lines = recorded("command-ok").split(/(?<=\n)/);
  const command = lines.find((line) => line.includes('"exit_code":0'));
  const withLines = (text) => lines.toSpliced(-1, 0, text).join("");
  const longRun = withLines(command.replace("hi\\n", "x".repeat(100_000)).repeat(600));

  function reportInSmallHeap(input, ...flags) {
    const args = ["--max-old-space-size=40", "--max-semi-space-size=1", CLI, "report", ...flags];
    return runProgram(process.execPath, args, { input });
  }

  test.each([[[]], [["--answer"]], [["--markdown"]]])("is read with %j", async (flags) => {
    expect(await reportInSmallHeap(longRun, ...flags)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Done."),
    });
  });

  test("is refused by --json, which names its limit", async () => {
    expect(await reportInSmallHeap(longRun, "--json")).toMatchObject({
      status: 3,
      stderr: expect.stringMatching(/too large for --json.*\d+ MiB/),
    });
  });

  test("has its unreadable lines counted", async () => {
    expect(await reportInSmallHeap(withLines("noise\n".repeat(400_000)))).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("399980 more lines could not be read"),
    });
  });
});

test("a patch may have more paths than a function takes arguments", async () => {
  const stream = recorded("file-add").replace(/\{"path":[^}]*\}/g, (change) =>
    Array(150_000).fill(change).join(","),
  );
  const { status, stdout } = await runProgram(process.execPath, [CLI, "report"], { input: stream });
  expect([status, stdout.match(/^add /gm).length]).toEqual([0, 150_000]);
});
