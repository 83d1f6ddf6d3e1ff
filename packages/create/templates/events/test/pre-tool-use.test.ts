import { bashInput, patchInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/pre-tool-use.js";

// These lines are only parsed. Nothing runs them.
test.each([
  "git push -f",
  "sh -c 'rm -fr build'",
  "echo A=1 >> .env",
  "rm .codex/hooks.json",
  "$TOOL --all",
])("denies %s", async (command) => {
  expect((await runHook(hook, bashInput(command))).status).toBe("blocked");
});

test.each(["git push origin main", "git commit -m 'Explain rm -rf'", "cp .env .env.example"])(
  "allows %s",
  async (command) => {
    expect(await runHook(hook, bashInput(command))).toEqual({
      status: "completed",
      decision: "none",
    });
  },
);

test("denies a patch to .env, and allows another", async () => {
  const adding = (path: string) =>
    patchInput(`*** Begin Patch\n*** Add File: ${path}\n+A=1\n*** End Patch`);
  expect((await runHook(hook, adding(".env"))).status).toBe("blocked");
  expect((await runHook(hook, adding("notes.md"))).status).toBe("completed");
});
