// The faults that a command's guard survives, in a guard that `build --resident` serves.
import { NEWEST, OLDEST } from "@codex-kit/tools/codex";
import { provoke } from "@codex-kit/tools/provoke";
import { guardSource, hookSource, testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";
import { BESIDE_A_DENY, BREAKAGES, DEATHS, ONLY_NEWER_CODEX_CATCHES, reasonOf } from "./faults.js";
import { runPluginScenario } from "./run-plugin-scenario.js";
import { setUpFaultyGuard, started, tryBoth } from "./try-both.js";

const version = NEWEST;

describe.each(["error", "continue", "block"])("under %s", (policy) => {
  const attempt = setUpFaultyGuard(policy, version, "--resident");

  if (policy !== "continue") {
    test.each(Object.entries(BESIDE_A_DENY))("a deny survives %s", async (_, fault) => {
      const { hooks, ran } = await attempt(fault);
      expect(hooks.map(({ status }) => status)).toEqual(["blocked", "completed"]);
      expect(hooks[0].reason).toMatch(reasonOf(fault));
      expect(ran).toEqual(["harmless"]);
    });
  }

  if (policy === "error") {
    test("a throw fails the hook, and process.exit(2) blocks", async () => {
      const thrown = await attempt(BREAKAGES["a throw"]);
      expect(thrown.hooks.map(({ status }) => status)).toEqual(["failed", "completed"]);
      expect((await attempt(BREAKAGES["process.exit(2)"])).ran).toEqual(["harmless"]);
    });
  }

  if (policy === "continue") {
    test.each(Object.entries({ ...BREAKAGES, ...DEATHS }))("%s is no opinion", async (_, fault) => {
      const { hooks, ran } = await attempt(fault);
      expect(hooks.map(({ status }) => status)).toEqual(["completed", "completed"]);
      expect(ran).toEqual(["denied", "harmless"]);
    });
  }

  if (policy === "block") {
    const faults = [
      ...Object.entries(BREAKAGES).map(([name, fault]) => [name, fault, fault.reason]),
      ...Object.entries(DEATHS).map(([name, fault]) => [name, fault, /ended with SIG/]),
      ...Object.entries(ONLY_NEWER_CODEX_CATCHES).map((row) => [...row, /timed out/]),
    ];
    test.each(faults)("%s denies, and the next call is answered", async (_, fault, reason) => {
      const { hooks, ran } = await attempt(fault);
      expect(hooks[0].reason).toContain("guard.ts");
      expect(hooks[0].reason).toMatch(reason);
      expect(ran).toEqual(fault.atImport ? [] : ["harmless"]);
    });
  }
});

test("a killed server leaves every call denied", async () => {
  const source = hookSource(
    "PreToolUse",
    '{ unexpectedError: "block" }',
    '() => void process.kill(process.ppid, "SIGKILL")',
  );
  const project = await testProject({ "src/guard.ts": source }, { version });
  const { ran } = await tryBoth(project, await started(project, "--resident"));
  expect(ran).toEqual([]);
});

test("a deny survives an input of 50 MB", async () => {
  const project = await testProject({ "src/guard.ts": guardSource("{}") }, { version });
  await project.build("--resident");
  await project.trust();
  const input = `*** Begin Patch\n*** Add File: denied\n+${"x".repeat(5e7)}\n*** End Patch`;
  const { stderr } = await project.exec([
    { items: [{ type: "custom_tool_call", name: "apply_patch", input }] },
  ]);
  expect(project.has("denied")).toBe(false);
  expect(stderr).toContain("blocked by PreToolUse hook: No");
});

test.each(["PermissionRequest", "PostToolUse", "UserPromptSubmit", "Stop", "SubagentStop"])(
  "a BlockError blocks on %s",
  async (event) => {
    const handler =
      '(input) => { if (!input.stop_hook_active) throw new hooks.BlockError("No."); }';
    const files = { "src/guard.ts": hookSource(event, "{}", handler) };
    const project = await testProject(files, { version });
    const { hooks } = await provoke(event, project.sandbox, await started(project, "--resident"));
    expect(hooks[0]).toMatchObject({ status: "blocked", reason: "No." });
  },
);

test("an old Codex stops with a message, in a project and in a plugin", async ({ skip }) => {
  const project = await testProject({ "src/guard.ts": guardSource() }, { version: OLDEST });
  await project.build("--resident");
  const { exitCode, stderr } = await project.exec(["touch ran"]);
  expect(stderr).toContain("needs Codex 0.177.3 or later");
  expect(exitCode).toBe(1);
  expect(project.has("ran")).toBe(false);

  const plugin = await runPluginScenario(skip, OLDEST, "--resident");
  expect(plugin.stdout, plugin.stderr).toMatch(/needs Codex 0\.177\.3 or later.*ran:\n/s);
});
