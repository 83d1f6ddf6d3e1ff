import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import * as hooks from "../src/index.js";
import { dispatch, outcomesOf } from "../src/internal.js";
import { bash, builderOf, call, fail, recordedInput } from "./call.js";

const { BlockError, preToolUseHook, preToolUseOutput } = hooks;
const deny = (more?) =>
  preToolUseOutput({ permissionDecision: "deny", permissionDecisionReason: "No.", ...more });
const guard = (handler, config?) =>
  preToolUseHook({ unexpectedError: "block", ...config }, handler);

test.each([
  ["PreToolUse", {}, { kind: "none" }],
  ["PreToolUse", { additionalContext: "a" }, { kind: "none", context: "a" }],
  ["PreToolUse", { permissionDecision: "deny", reason: "No." }, { kind: "deny", reason: "No." }],
  [
    "PreToolUse",
    { updatedInput: { command: "ls" } },
    { kind: "rewrite", input: { command: "ls" } },
  ],
  ["PermissionRequest", { behavior: "allow" }, { kind: "approve" }],
  ["Stop", { continue: false, stopReason: "Done." }, { kind: "stop", reason: "Done." }],
])("%s %j is a typed decision", async (event, options, expected) => {
  const hook = builderOf(event, "Hook")({}, () => builderOf(event, "Output")(options));
  expect(await dispatch(hook, recordedInput(event))).toMatchObject(expected);
});

test("calls that overlap have their own deadlines, signals, log entries and records", async () => {
  const entries = [];
  onTestFinished(hooks.logger.on("info", (entry) => entries.push(entry)));
  const hook = guard(async ({ tool_use_id }, { logger, signal }) => {
    await sleep(300, undefined, { signal }).catch(() => {});
    logger.info(`${tool_use_id} ${signal.aborted ? "aborted" : "finished"}`);
  });
  const records = [];
  const run = (tool_use_id, deadline) =>
    dispatch(hook, recordedInput("PreToolUse", { tool_use_id }), {
      deadline,
      record: ({ input, decision }) => records.push([input.tool_use_id, decision.kind]),
    });

  await Promise.all([run("slow", 60_000), run("hurried", 150)]);
  expect(records).toEqual([
    ["hurried", "deny"],
    ["slow", "none"],
  ]);
  expect(entries.map(({ message, input }) => [message, input.tool_use_id])).toEqual([
    ["hurried aborted", "hurried"],
    ["slow finished", "slow"],
  ]);
});

test("a handler gets the bundle's deadline, which comes before its timeout", async () => {
  const { verdict } = await call(guard(() => sleep(900), { timeout: 1000 }));
  expect(verdict.reason).toMatch(/timed out after 700 ms/);
});

test("a hook that is called directly, with only a logger, still has a signal", () => {
  const hook = preToolUseHook({}, (_, { signal }) => deny({ systemMessage: `${signal.aborted}` }));
  expect(hook(bash("ls"), { logger: hooks.logger }).stdout.systemMessage).toBe("false");
});

describe.each(["error", "continue", "block"])("under %s", (unexpectedError) => {
  const throwBlock = () => {
    throw new BlockError("No.");
  };

  test.each([
    ["a timer", () => new Promise(() => setTimeout(throwBlock))],
    ["a callback", () => new Promise(() => process.nextTick(throwBlock))],
    ["a promise that nothing awaits", () => void Promise.resolve().then(throwBlock)],
  ])("a BlockError in %s blocks", async (_, handler) => {
    const answer = await call(preToolUseHook({ unexpectedError }, handler));
    expect(answer).toMatchObject({ exitCode: 2, stderr: "No." });
  });
});

test("a stray error belongs to the call that caused it", async () => {
  const hook = guard(({ tool_input }) => {
    if (tool_input.command === "stray") setTimeout(fail);
    return sleep(30);
  });
  const answers = await Promise.all(["ls", "stray"].map((command) => call(hook, bash(command))));
  expect(answers.map(({ verdict }) => verdict.status)).toEqual(["completed", "blocked"]);
});

describe('under "block"', () => {
  test.each([
    ["returned", () => deny()],
    ["in the older form", () => hooks.preToolUseLegacyBlockOutput({ reason: "No." })],
    ["corrected", () => deny({ suppressOutput: true })],
    ["raw", () => hooks.rawOutput(deny().stdout)],
  ])("a plain deny that is %s goes as JSON and by exit code", async (_, handler) => {
    const { stdout } = await call(preToolUseHook({}, handler));
    expect(await call(guard(handler))).toMatchObject({ stdout, stderr: "No.", exitCode: 2 });
  });

  test("a fault's deny has the reason on stderr, and no stack", async () => {
    const { stdout, stderr, exitCode } = await call(guard(() => fail()));
    expect(stderr).toBe("Denied, since the hook guard failed (handler): Error: boom");
    expect([JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason, exitCode]).toEqual([
      stderr,
      2,
    ]);
  });

  test.each([
    ["returned", (output) => output],
    ["raw", (output) => hooks.rawOutput(output.stdout)],
  ])("a %s deny has its context and message folded into the reason", async (_, send) => {
    const output = deny({ additionalContext: "Use pnpm.", systemMessage: "Stopped npm." });
    const { exitCode, verdict } = await call(guard(() => send(output)));
    expect([exitCode, verdict.reason]).toEqual([2, "No.\n\nUse pnpm.\n\nStopped npm."]);
  });

  test("a deny stays JSON where the shell loses exit code 2", async () => {
    const answer = await call(
      guard(() => deny()),
      undefined,
      { losesExitCode: true },
    );
    expect(answer).toMatchObject({ exitCode: 0, verdict: { reason: "No." } });
  });
});

test("a raw deny that Codex rejects is recorded as a failure, unless it goes by exit code", async () => {
  const handler = () => hooks.rawOutput({ ...deny().stdout, novel: true });
  const outcomesUnder = async (unexpectedError) => {
    const { decision, verdict } = await call(preToolUseHook({ unexpectedError }, handler));
    return [verdict.status, outcomesOf("PreToolUse", decision)];
  };
  expect(await outcomesUnder(undefined)).toEqual(["failed", ["failed"]]);
  expect(await outcomesUnder("block")).toEqual(["blocked", ["denied"]]);
});
