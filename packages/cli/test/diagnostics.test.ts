import { expect, test } from "vitest";
import { checkConfig } from "../src/diagnostics/check-config.js";
import { codesIn, hookSource, testProject } from "./support.js";

test.each([
  [
    "PreToolUse",
    { matcher: "Bash|Edit|mcp__fs__read", timeout: 5000, unexpectedError: "block" },
    [],
  ],
  ["PreToolUse", { matcher: "(?i)^bash$|mcp__fs__.*" }, []],
  ["PreToolUse", { matcher: "(?!Bash)" }, ["error invalid-matcher"]],
  ["PreToolUse", { matcher: "*.ts" }, ["error invalid-matcher"]],
  ...["bash", "shell", "mcp__fs", "^bash$", "^(bash|Read)$", "Bash, Edit", "mcp__my-db__.*"].map(
    (matcher) => ["PreToolUse", { matcher }, ["error matcher-never-matches"]],
  ),
  ["PreToolUse", { matcher: "Bash|exec_command" }, ["warning matcher-part-unused"]],
  ...["bash|apply_patch", "shell|Edit", "Bash|edit"].map((matcher) => [
    "PreToolUse",
    { matcher },
    ["error matcher-part-unused"],
  ]),
  ["PreToolUse", { timeout: 30 }, ["error timeout-in-seconds"]],
  ["UserPromptSubmit", { timeout: 30, unexpectedError: "block" }, ["error timeout-in-seconds"]],
  ["SessionStart", { matcher: "Startup" }, ["warning matcher-never-matches"]],
  ["PreCompact", { matcher: "^a" }, []],
  ["Stop", { matcher: "x" }, ["warning matcher-ignored"]],
  ["Stop", { timeout: 30 }, ["warning timeout-in-seconds"]],
  ["Stop", { timeout: 0 }, ["error invalid-timeout"]],
  ["Stop", { timeout: "5000" }, ["error invalid-timeout"]],
  ["SessionEnd", { timeout: 3001 }, ["error timeout-over-cap"]],
  ["Interrupt", {}, ["warning needs-newer-codex"]],
  ["Stop", { unexpectedError: "block" }, ["error block-not-possible"]],
  ["PreToolUse", { async: true }, ["error async-guard", "warning needs-newer-codex"]],
  [
    "UserPromptSubmit",
    { async: true, unexpectedError: "block" },
    ["error async-guard", "warning needs-newer-codex"],
  ],
  ["PermissionRequest", { unexpectedError: "continue" }, ["warning continue-on-guard"]],
  ["PreToolUse", { unexpectedError: "deny" }, ["error invalid-config"]],
  ["PreToolUse", { unexpectedErrors: "block" }, ["error unknown-option"]],
  ["Stop", { additionalContextLimit: 5 }, ["warning unknown-option"]],
])("%s %j", async (hookEventName, config, expected) => {
  const found = await checkConfig({ hookEventName, ...config }, "hook.ts");
  expect(found.map(({ severity, code }) => `${severity} ${code}`)).toEqual(expected);
});

test("an error in a config stops the build, also for values that JSON cannot carry", async () => {
  const project = await testProject({
    "src/a.ts": hookSource("PreToolUse", "{ matcher: /Bash/, timeout: NaN }"),
  });
  const { status, stderr } = await project.tryBuild();
  expect([status, codesIn(stderr), project.has(".codex")]).toEqual([
    1,
    ["invalid-config", "invalid-timeout"],
    false,
  ]);
  expect(stderr).toMatch(/src\/a\.ts\n {2}matcher is a RegExp/);
});
