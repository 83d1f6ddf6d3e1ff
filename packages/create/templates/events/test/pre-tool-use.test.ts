import { bashInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/pre-tool-use.js";

// These lines are only parsed. Nothing runs them.
test.each([
  ["git reset --hard", "git.reset-hard"],
  ["sh -c 'git push -f'", "git.force-push"],
  ["cat .env", "secrets.read"],
  ["rm .codex/hooks.json", "guards.files"],
])("denies %s", async (command, rule) => {
  const { status, reason } = await runHook(hook, bashInput(command));
  expect(status).toBe("blocked");
  expect(reason).toContain(`[${rule}]`);
});

test.each([
  "git push origin main",
  "git commit -m 'Explain git reset --hard'",
  "rm -r dist",
  "cat .env.example",
  "terraform plan",
])("lets %s through", async (command) => {
  expect(await runHook(hook, bashInput(command))).toMatchObject({
    status: "completed",
    decision: "none",
  });
});
