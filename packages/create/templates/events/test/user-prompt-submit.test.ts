import { hookInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/user-prompt-submit.js";

test("blocks a prompt with a secret, and does not repeat it", async () => {
  const verdict = await runHook(
    hook,
    hookInput("UserPromptSubmit", { prompt: `Use AKIA${"X".repeat(16)}` }),
  );
  expect(verdict).toMatchObject({
    status: "blocked",
    reason: "The prompt seems to hold an AWS access key.",
  });
});

test("lets another prompt through", async () => {
  expect((await runHook(hook, hookInput("UserPromptSubmit"))).status).toBe("completed");
});
