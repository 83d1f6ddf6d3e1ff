import { HOOK_EVENT_NAMES } from "@codex-kit/protocol";
import { hookInputSchemas } from "@codex-kit/protocol/schemas";
import { Check } from "typebox/value";
import { expect, test } from "vitest";
import { fixture, fixtureNames } from "../../../tools/src/fixtures.js";
import { bashInput, hookInput, patchInput } from "../src/index.js";

test.each(HOOK_EVENT_NAMES)(
  "a %s input fits its schema, and has the fields of a recorded one",
  (event) => {
    const name = fixtureNames("0.177.3/hook-inputs").find((file) => file.startsWith(`${event}.`));
    const recorded = JSON.parse(fixture("0.177.3/hook-inputs", name));
    expect(Check(hookInputSchemas[event], hookInput(event))).toBe(true);
    expect(Object.keys(hookInput(event)).sort()).toEqual(Object.keys(recorded).sort());
  },
);

test("a command or a patch goes into any tool event", () => {
  expect(bashInput("ls", { cwd: "/p" })).toMatchObject({
    tool_name: "Bash",
    tool_input: { command: "ls" },
    cwd: "/p",
  });
  expect(bashInput("ls")).not.toHaveProperty("tool_response");
  const recorded = JSON.parse(fixture("0.177.3/hook-inputs/PostToolUse.apply_patch.json"));
  const made = patchInput(recorded.tool_input.command, { hook_event_name: "PostToolUse" });
  expect(made).toMatchObject({ tool_name: recorded.tool_name, tool_input: recorded.tool_input });
  expect(made.tool_response.split("\n").slice(2, 4)).toEqual(
    recorded.tool_response.split("\n").slice(2, 4),
  );
});

test("an unknown event is refused", () => {
  expect(() => hookInput("PreTool")).toThrow(/not one of/);
});

test("each sample has its own ids and its own objects", () => {
  const [first, second] = [hookInput("PreModelRequest"), hookInput("PreModelRequest")];
  expect(first.thread_id).toBe(first.session_id);
  expect(new Set([first.session_id, first.turn_id, second.session_id]).size).toBe(3);
  hookInput("PreToolUse").tool_input.command = "changed";
  expect(hookInput("PreToolUse").tool_input).toEqual({ command: "echo hello" });
});
