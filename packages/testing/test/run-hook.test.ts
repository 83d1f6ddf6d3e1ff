import { preToolUseHook, preToolUseOutput } from "@codex-kit/hooks";
import { expect, test } from "vitest";
import { bashInput, hookAnswer, patchInput, runHook } from "../src/index.js";

const deny = () =>
  preToolUseOutput({ permissionDecision: "deny", permissionDecisionReason: "No." });

test("gives Codex's verdict", async () => {
  const verdict = await runHook(preToolUseHook({}, deny), bashInput("ls"));
  expect(verdict).toEqual({
    status: "blocked",
    decision: "deny",
    reason: "No.",
    outcomes: ["denied"],
  });
});

test("a matcher that leaves the call out gives no opinion, as under Codex", async () => {
  expect((await runHook(preToolUseHook({ matcher: "bash" }, deny), bashInput("ls"))).decision).toBe(
    "none",
  );
  expect((await runHook(preToolUseHook({ matcher: "Edit" }, deny), patchInput(""))).decision).toBe(
    "deny",
  );
});

test.each([
  ["mcp__github__.*", "none"],
  ["^(bash|apply_patch)$", "none"],
  ["^Bas", "deny"],
  ["^(?:Bash|mcp__\\w+)$", "deny"],
  ["(?i)^bash$", "deny"],
])("the regex %s gives a command the decision %s", async (matcher, decision) => {
  expect((await runHook(preToolUseHook({ matcher }, deny), bashInput("ls"))).decision).toBe(
    decision,
  );
});

test("a failure shows the hook's error", async () => {
  const hook = preToolUseHook({ unexpectedError: "error" }, () => JSON.parse("{"));
  expect(await runHook(hook, bashInput("ls"))).toMatchObject({
    status: "failed",
    error: expect.stringMatching(/SyntaxError/),
  });
  expect(await hookAnswer(hook, "nonsense")).toMatchObject({ exitCode: 1, stdout: "" });
});

test("a guard that never answers is denied at its timeout", async () => {
  const hook = preToolUseHook(
    { unexpectedError: "block", timeout: 10 },
    () => new Promise(() => {}),
  );
  expect((await runHook(hook, bashInput("ls"), { name: "slow" })).reason).toMatch(
    /slow failed.*timed out/,
  );
});

test("anything but a hook is refused", async () => {
  await expect(runHook(deny, bashInput("ls"))).rejects.toThrow(/Expected a hook/);
});
