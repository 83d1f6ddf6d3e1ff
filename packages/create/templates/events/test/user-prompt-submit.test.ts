import { createHash } from "node:crypto";
import { hookInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/user-prompt-submit.js";

const submit = (prompt: string) => runHook(hook, hookInput("UserPromptSubmit", { prompt }));

// The token is made here, so that the repository holds nothing that looks like a secret.
const token = `npm_${createHash("sha1").update("seed").digest("hex").slice(0, 36)}`;

test("blocks a prompt with a secret, and does not repeat it", async () => {
  expect(await submit(`Publish with ${token}`)).toMatchObject({
    status: "blocked",
    reason: "The prompt seems to hold an npm token.",
  });
});

test.each([
  "Fix the failing test",
  "Review the branch sk-1234-fix-the-login-form-on-small-screens",
  `Put ghp_${"x".repeat(36)} in the example`,
])("lets %s through", async (prompt) => {
  expect((await submit(prompt)).status).toBe("completed");
});
