import { describe, expect, test } from "vitest";
import * as hooks from "../src/index.js";
import { builderOf, call, fail, recordedInput } from "./call.js";

const { BlockError, preToolUseHook, preToolUseOutput } = hooks;
const brokenLogger = Object.assign(new hooks.Logger(), { close: () => fail() });

// The sixth phase, write, needs a process: see process.test.ts.
describe.each([
  ["read", { input: () => fail() }],
  ["parse", { input: "nonsense" }],
  ["handler", { handler: () => fail() }],
  ["serialize", { handler: () => preToolUseOutput({ updatedInput: 1n }) }],
  ["cleanup", { host: { logger: brokenLogger } }],
])("a failure in %s", (phase, { input, handler = () => {}, host }) => {
  async function under(unexpectedError) {
    const phases = [];
    const onUnexpectedError = (_, at) => phases.push(at) && fail("the callback broke too");
    const answer = await call(
      preToolUseHook({ unexpectedError, onUnexpectedError }, handler),
      input,
      host,
    );
    expect(phases).toEqual([phase]);
    return answer;
  }

  test("is a stack and exit 2 with no policy", async () => {
    expect(await under(undefined)).toMatchObject({
      stdout: "",
      stderr: expect.stringMatching(/unexpectedError: "continue"\.\n.*Error.*\n +at /),
      exitCode: 2,
    });
  });

  test("is a stack and exit 1 under error", async () => {
    expect(await under("error")).toMatchObject({
      stdout: "",
      stderr: expect.stringMatching(/Error.*\n +at /),
      exitCode: 1,
    });
  });

  test("is {} under continue", async () => {
    expect(await under("continue")).toMatchObject({ stdout: "{}", stderr: "", exitCode: 0 });
  });

  test("is a deny under block", async () => {
    expect((await under("block")).verdict.reason).toContain(`hook guard failed (${phase})`);
  });
});

test.each(["PermissionRequest", "PostToolUse", "UserPromptSubmit"])(
  "a broken %s guard blocks",
  async (event) => {
    const { verdict } = await call(
      builderOf(event, "Hook")({ unexpectedError: "block" }, () => fail()),
    );
    expect(verdict).toMatchObject({
      status: "blocked",
      reason: expect.stringMatching(/guard.*boom/),
    });
  },
);

test.each([undefined, null, Object.create(null), Symbol("x")])(
  "throwing a non-error is survived: %#",
  async (value) => {
    const { verdict } = await call(
      preToolUseHook({ unexpectedError: "block" }, () => Promise.reject(value)),
    );
    expect(verdict.status).toBe("blocked");
  },
);

describe.each(["error", "continue", "block"])("under %s", (unexpectedError) => {
  const blocking = (reason) =>
    preToolUseHook({ unexpectedError }, () => Promise.reject(new BlockError(reason)));

  test("a BlockError is its reason and exit 2, even when clean-up fails", async () => {
    const answer = await call(blocking("No."), undefined, { logger: brokenLogger });
    expect(answer).toMatchObject({ stdout: "", stderr: "No.", exitCode: hooks.EXIT_CODES.BLOCK });
  });

  test("an empty BlockError names the hook", async () => {
    expect((await call(blocking(" "))).verdict.reason).toBe("Blocked by the hook guard.");
  });

  test("a BlockError is JSON where the shell loses exit 2", async () => {
    const answer = await call(blocking("No."), undefined, { losesExitCode: true });
    expect(answer).toMatchObject({ exitCode: 0, verdict: { status: "blocked", reason: "No." } });
  });
});

test("a BlockError whose reason is no string gives text on an event that cannot block", async () => {
  const hook = hooks.sessionStartHook({}, () => Promise.reject(new BlockError(404)));
  expect(await call(hook)).toMatchObject({ stderr: "404", exitCode: 2 });
});

test("a BlockError from another copy of the package counts", async () => {
  const other = await import("../dist/index.js");
  expect(other.BlockError).not.toBe(BlockError);
  expect(
    (await call(preToolUseHook({}, () => Promise.reject(new other.BlockError("No."))))).exitCode,
  ).toBe(2);
});

test.each([
  ["", /stdin is empty/],
  ['{"secret":', /not a JSON object/],
  ["[]", /not a JSON object/],
  [recordedInput("Stop"), /Expected a PreToolUse input, but got "Stop"/],
  [recordedInput("PreToolUse", { tool_name: 7 }), /no valid tool_name/],
  [recordedInput("PreToolUse", { tool_input: undefined }), /no valid tool_input/],
])("bad input %# is a parse failure that names the cause", async (input, cause) => {
  const { verdict } = await call(
    preToolUseHook({ unexpectedError: "block" }, () => {}),
    input,
  );
  expect(verdict.reason).toContain("(parse)");
  expect(verdict.reason).toMatch(cause);
  expect(verdict.reason).not.toContain("secret");
});

test("any other difference from the schema passes, and is logged", async () => {
  const warnings = [];
  const stop = hooks.logger.on("warn", ({ message }) => warnings.push(message));
  const input = recordedInput("PreToolUse", {
    permission_mode: "novel",
    model: undefined,
    extra: 1,
  });
  const { verdict } = await call(
    preToolUseHook({ unexpectedError: "block" }, () => {}),
    input,
  );
  stop();
  expect(verdict).toEqual({ status: "completed", decision: "none" });
  expect(warnings).toEqual(["The input differs from its schema in model, permission_mode, extra"]);
});

test.each(["PermissionRequest", "PostToolUse", "UserPromptSubmit", "Stop"])(
  "a broken %s hook with no policy exits with 1",
  async (event) => {
    expect((await call(builderOf(event, "Hook")({}, () => fail()))).exitCode).toBe(1);
  },
);

test("a PreToolUse hook with no policy denies before its timeout", async () => {
  const { verdict } = await call(preToolUseHook({ timeout: 1000 }, () => new Promise(() => {})));
  expect(verdict.reason).toContain("timed out after 700 ms");
});

test.each([
  [undefined, undefined, "blocked"],
  [undefined, "error", "completed"],
  ["error", undefined, "failed"],
  ["continue", undefined, "failed"],
])("in a composition under %s, a broken rule under %s is %s", async (outer, inner, status) => {
  const broken = preToolUseHook({ unexpectedError: inner }, () => fail());
  const rules = [preToolUseHook({}, () => {}), broken];
  const { verdict } = await call(hooks.composeHooks({ unexpectedError: outer }, rules));
  expect(verdict.status).toBe(status);
});
