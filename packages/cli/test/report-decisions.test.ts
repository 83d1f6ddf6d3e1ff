import { parseRun } from "@codex-kit/protocol";
import { expect, test } from "vitest";
import { fixture } from "../../../tools/src/fixtures.js";
import { testProject } from "./support.js";

const recorded = (name) => fixture("0.177.3/exec", `${name}.jsonl`);
const LOG_FILE = "log/decisions-000001.jsonl";

function decisionIn(runName, outcome, fields = {}) {
  return {
    version: 1,
    time: "2026-03-02T10:00:00.000Z",
    sessionId: parseRun(recorded(runName)).threadId,
    event: "PreToolUse",
    hook: "guard.ts",
    outcome,
    durationMs: 1,
    ...fields,
  };
}

const DENIED = decisionIn("plain-answer", "denied", {
  time: "2026-03-01T10:00:00.000Z",
  rule: "git.force-push",
  subject: "git push -f",
  reason: "Do not force.",
});
const FAILED = decisionIn("plain-answer", "failed", { event: "Stop", error: "Error: boom" });
const ELSEWHERE = decisionIn("command-ok", "gave-up");
const IN_FAILED_RUN = decisionIn("http-500", "denied");
const LOG = [DENIED, ELSEWHERE, FAILED, IN_FAILED_RUN]
  .map((record) => `${JSON.stringify(record)}\n`)
  .join("");

async function report(flags, { input = recorded("plain-answer"), log = LOG, folder = "log" } = {}) {
  const project = await testProject({ [LOG_FILE]: log }, { git: false });
  return project.cli(["report", ...flags], { input, env: { CODEX_KIT_DECISIONS: folder } });
}

test("the decisions of the run's thread are listed, and do not change the exit code", async () => {
  const { status, stdout } = await report([]);
  expect(status).toBe(0);
  expect(stdout.split("\n").slice(0, 5)).toEqual([
    "denied    guard.ts (git.force-push): git push -f",
    "          | Do not force.",
    "failed    guard.ts: Stop",
    "          | Error: boom",
    "decisions 1 denied, 1 failed",
  ]);
});

test("--json has the records of every thread in the file", async () => {
  const input = recorded("plain-answer") + recorded("command-ok");
  const { stdout } = await report(["--json"], { input });
  expect(JSON.parse(stdout).decisions).toEqual([DENIED, ELSEWHERE, FAILED]);
  expect(stdout).toBe(`${JSON.stringify(JSON.parse(stdout), null, 2)}\n`);
});

test.each([
  ["--fail-on denied,gave-up", 4, /fails this run: 1 denied\./],
  ["--fail-on Failed --fail-on gave-up", 4, /1 failed/],
  ["--fail-on denied --answer", 4, /git push -f/],
  ["--fail-on denied --markdown", 4, /1 denied/],
  ["--fail-on gave-up", 0, /^$/],
  ["--fail-on denied --since 2026-03-02T00:00:00Z", 0, /^$/],
  ["--fail-on denied --since 2999-01-01", 3, /cannot check.*in the future/],
  ["--fail-on deined", 64, /Did you mean denied/],
  ["--json --markdown", 64, /mutually exclusive/],
])("%s exits with %i", async (flags, status, stderr) => {
  expect(await report(flags.split(" "))).toMatchObject({
    status,
    stderr: expect.stringMatching(stderr),
  });
});

test.each([
  ["a failed run", { input: recorded("http-500") }, 1, /1 denied/],
  ["a log that does not exist yet", { folder: "absent" }, 0, /^decisions none in .*absent$/m],
  ["a damaged line", { log: `{"vers\n${LOG}` }, 4, /Skipped 1 damaged line/],
  ["a log that is off", { folder: "off" }, 3, /cannot check.*log is off/],
  ["a log that cannot be read", { folder: LOG_FILE }, 3, /cannot check.*cannot be read/],
  [
    "a stream with no thread id",
    { input: recorded("plain-answer").replace(/.*\n/, "") },
    3,
    /cannot check.*thread\.started/,
  ],
])("--fail-on with %s", async (_, options, status, output) => {
  expect(await report(["--fail-on", "denied"], options)).toMatchObject({
    status,
    output: expect.stringMatching(output),
  });
});

test("without --fail-on, a log that cannot be read is only a note", async () => {
  expect(await report([], { folder: LOG_FILE })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^note +The decision log .* cannot be read/),
  });
});

test("a reason is shown line by line, without colours, and a subagent is named", async () => {
  const reason = "Tests fail:\r\n\n\x1b[31mFAIL\x1b[0m a.test.ts\n::error::x";
  const fields = { event: "SubagentStop", hook: "check.ts", agentId: "child", reason };
  const log = JSON.stringify(decisionIn("plain-answer", "gave-up", fields));
  expect((await report([], { log })).stdout.split("\n").slice(0, 4)).toEqual([
    "gave-up   check.ts in a subagent: SubagentStop",
    "          | Tests fail:",
    "          | FAIL a.test.ts",
    "          | ::error::x",
  ]);
});

test("--markdown does not say that a log which is off has no decisions", async () => {
  const { stdout } = await report(["--markdown"], { folder: "off" });
  expect(stdout).toMatch(/`The decision log is off.*### Decisions\n\nUnknown\./s);
});
