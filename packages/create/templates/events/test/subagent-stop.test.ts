import { hookInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/subagent-stop.js";

test.each([
  [null, "blocked"],
  ["The bug is in parse().", "completed"],
])("with the last message %j, it is %s", async (last_assistant_message, status) => {
  expect((await runHook(hook, hookInput("SubagentStop", { last_assistant_message }))).status).toBe(
    status,
  );
});
