import { HOOK_EVENT_NAMES } from "@codex-kit/protocol";
import { expect, test } from "vitest";
import * as hooks from "../src/index.js";
import { builderOf, call } from "./call.js";

test.each(HOOK_EVENT_NAMES)(
  "%s has a callable hook that carries its config, and an empty answer",
  async (event) => {
    const output = builderOf(event, "Output");
    const hook = builderOf(event, "Hook")({ timeout: 1500, statusMessage: "Checking" }, () =>
      output(),
    );
    expect({ ...hook }).toMatchObject({
      hookEventName: event,
      timeout: 1500,
      statusMessage: "Checking",
    });
    expect(hook({}, {})).toEqual({ _type: event, stdout: {} });
    expect(await call(hook)).toMatchObject({ stdout: "{}", stderr: "", exitCode: 0 });
  },
);

test("flat options are nested, unset ones are left out, and nothing is corrected yet", () => {
  expect(
    hooks.preToolUseOutput({ permissionDecision: "ask", continue: false, reason: undefined })
      .stdout,
  ).toEqual({
    continue: false,
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "ask" },
  });
  expect(hooks.permissionRequestOutput({ behavior: "deny", message: "No." }).stdout).toEqual({
    hookSpecificOutput: {
      hookEventName: "PermissionRequest",
      decision: { behavior: "deny", message: "No." },
    },
  });
  expect(hooks.preToolUseLegacyBlockOutput({ reason: "No." }).stdout).toEqual({
    decision: "block",
    reason: "No.",
  });
  expect(hooks.convertToHookOutput(hooks.rawOutput({ a: 1 }, "note"))).toEqual({
    stdout: { a: 1 },
    stderr: "note",
  });
});

test("one handler can serve two hooks", () => {
  const handler = () => {};
  const made = [hooks.preToolUseHook({ matcher: "Bash" }, handler), hooks.stopHook({}, handler)];
  expect(made.map(({ hookEventName }) => hookEventName)).toEqual(["PreToolUse", "Stop"]);
});

test.each(["SessionStart", "SubagentStart", "UserPromptSubmit"])(
  "a string from %s is context",
  async (event) => {
    const { verdict } = await call(builderOf(event, "Hook")({}, () => "{not JSON"));
    expect(verdict).toMatchObject({ status: "completed", context: "{not JSON" });
  },
);

test("a string from another event is an error", async () => {
  expect(await call(hooks.stopHook({}, () => "text"))).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/Expected a Stop output/),
  });
});
