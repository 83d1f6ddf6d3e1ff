import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { readDecisions } from "../src/decision-log/index.js";
import { recordedInput } from "./call.js";

const library = new URL("../dist/index.js", import.meta.url);

/** Runs a script that calls `execute`, with its stdout sent wherever `redirect` says. */
function execute(unexpectedError, handler, redirect = "") {
  const script = `import * as hooks from "${library}";
    const onUnexpectedError = (_, phase) => console.error("phase", phase);
    await hooks.execute(hooks.preToolUseHook({ unexpectedError: "${unexpectedError}", onUnexpectedError }, ${handler}));`;
  const args = ["-c", `"$0" --input-type=module -e "$1" ${redirect}`, process.execPath, script];
  return spawnSync("sh", args, {
    input: JSON.stringify(recordedInput("PreToolUse")),
    encoding: "utf8",
  });
}

test("execute answers, and moves what the handler printed to stderr", () => {
  expect(execute("error", '() => console.log("hi")')).toMatchObject({
    stdout: "{}",
    stderr: "hi\n",
    status: 0,
  });
});

test.each([
  ["error", 1],
  ["continue", 0],
  ["block", 2],
])("a failure in write under %s exits with %i", (policy, status) => {
  const result = execute(policy, "() => {}", ">/dev/full");
  expect(result.status).toBe(status);
  expect(result.stderr).toMatch(policy === "block" ? /failed \(write\)/ : /phase write/);
});

test("a deny that cannot be written becomes exit 2", () => {
  const handler =
    '() => hooks.preToolUseOutput({ permissionDecision: "deny", permissionDecisionReason: "No." })';
  expect(execute("continue", handler, ">/dev/full")).toMatchObject({ status: 2, stderr: "No." });
});

test.each([
  ["win32", 'console.log("Hello");', "failed"],
  ["win32", "", "denied"],
  ["linux", 'console.log("Hello");', "denied"],
])("on %s, a deny after the preload %j is logged as %s", async (platform, code, outcome) => {
  const folder = mkdtempSync(join(tmpdir(), "preload-"));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  const preload = join(folder, "preload.cjs");
  const pretence = `Object.defineProperty(process, "platform", { value: "${platform}" });`;
  writeFileSync(preload, code + pretence);
  vi.stubEnv("NODE_OPTIONS", `--require "${preload}"`);
  vi.stubEnv("CODEX_KIT_DECISIONS", folder);

  execute("block", '() => { throw new hooks.BlockError("No."); }');
  const outcomes = [];
  for await (const record of readDecisions()) outcomes.push(record.outcome);
  expect(outcomes).toEqual([outcome]);
});
