// The faults that involve Codex's shell and pipes. faults.test.ts has the rest.
import { rmSync } from "node:fs";
import { meetsMinimumVersion } from "@codex-kit/protocol";
import { CODEX_VERSIONS, NEWEST, OLDEST } from "@codex-kit/tools/codex";
import { provoke } from "@codex-kit/tools/provoke";
import { guardSource, hookSource, testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";
import { DEATHS, IN_THE_PIPES, ONLY_NEWER_CODEX_CATCHES, reasonOf } from "./faults.js";
import { setUpFaultyGuard, started, tryBoth } from "./try-both.js";

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  describe("a guard that fails closed", () => {
    const attempt = setUpFaultyGuard("block", version);

    test.each(IN_THE_PIPES)("keeps its deny beside %s", async (_, fault) => {
      const { hooks, ran } = await attempt(fault);
      expect(hooks.map(({ status }) => status)).toEqual(["blocked", "completed"]);
      expect(hooks[0].reason).toMatch(reasonOf(fault));
      expect(ran).toEqual(["harmless"]);
    });

    test.each(Object.entries(DEATHS))("denies after %s, and says why", async (_, fault) => {
      const { hooks, ran } = await attempt(fault);
      expect(hooks[0].reason).toContain("guard.ts");
      expect(hooks[0].reason).toMatch(fault.reason);
      expect(ran).toEqual(["harmless"]);
    });

    if (version === OLDEST || meetsMinimumVersion(version, NEWEST)) {
      test.each(Object.entries(ONLY_NEWER_CODEX_CATCHES))(
        "needs onFailure to catch %s",
        async (_, fault) => {
          const { ran } = await attempt(fault);
          expect(ran).toEqual(version === OLDEST ? ["denied", "harmless"] : ["harmless"]);
        },
      );
    }
  });

  test("a guard whose bundle and pinned copy are gone denies, and says how to get back in", async () => {
    const project = await testProject(
      { "src/guard.ts": guardSource('{ unexpectedError: "block" }') },
      { version },
    );
    const server = await started(project);
    rmSync(project.path(".codex/bin"), { recursive: true });
    rmSync(project.path(".git/codex-kit"), { recursive: true });
    const { hooks, ran } = await tryBoth(project, server);
    expect(hooks[0].reason).toMatch(/guard\.ts could not run\. Run codex-kit doctor/);
    expect(ran).toEqual([]);
  });

  test("a guard with no node on PATH denies, also with more input than a pipe holds", async () => {
    const project = await testProject(
      { "src/guard.ts": guardSource('{ unexpectedError: "block" }') },
      { version, env: { PATH: "/nowhere" }, git: false },
    );
    const { hooks, ran } = await tryBoth(
      project,
      await started(project),
      `> denied # ${"x".repeat(100_000)}`,
    );
    expect(hooks[0].reason).toMatch(/could not run.*127/);
    expect(ran).toEqual([]);
  });

  test.each([
    ["PermissionRequest", 'hooks.permissionRequestOutput({ behavior: "deny", interrupt: true })'],
    ["PostToolUse", 'hooks.postToolUseOutput({ decision: "block", suppressOutput: true })'],
    ["UserPromptSubmit", 'hooks.userPromptSubmitOutput({ decision: "block" })'],
    [
      "Stop",
      'input.stop_hook_active ? undefined : hooks.stopOutput({ decision: "block", continue: false })',
    ],
    [
      "SubagentStop",
      'input.stop_hook_active ? undefined : hooks.subagentStopOutput({ decision: "block" })',
    ],
  ])("a %s block survives noise and a missing reason", async (event, answer) => {
    const source = hookSource(
      event,
      "{}",
      `(input) => { console.log("noise"); return ${answer}; }`,
    );
    const project = await testProject({ "src/noisy.ts": source }, { version });
    const { hooks } = await provoke(event, project.sandbox, await started(project));
    expect(hooks[0]).toMatchObject({ status: "blocked", reason: "Blocked by the hook noisy.ts." });
  });

  test.each(["PermissionRequest", "PostToolUse", "UserPromptSubmit"])(
    "a killed %s guard blocks",
    async (event) => {
      const source = hookSource(
        event,
        '{ unexpectedError: "block" }',
        '() => process.kill(process.pid, "SIGKILL")',
      );
      const project = await testProject({ "src/guard.ts": source }, { version });
      const { hooks } = await provoke(event, project.sandbox, await started(project));
      expect(hooks[0]).toMatchObject({
        status: "blocked",
        reason: expect.stringContaining("could not run"),
      });
    },
  );

  test("a deny survives a slow reader and pipes that another process made non-blocking", async () => {
    const source = hookSource(
      "PreToolUse",
      "{}",
      `(input) => { if (input.tool_input.command.includes("denied")) return hooks.preToolUseOutput({ permissionDecision: "deny", permissionDecisionReason: "x".repeat(1e6) }); }`,
    );
    // Killed, so that Node does not put the pipes back as they were.
    const unblock = `node -e 'process.stdin; process.stdout; process.kill(process.pid, "SIGKILL")' 2>/dev/null`;
    const slow = `(sleep 0.5; cat) | { ${unblock}; node "$1"; } | (sleep 1; cat)`;
    const project = await testProject({ "src/guard.ts": source, "slow.sh": slow }, { version });
    const { hooks, ran } = await tryBoth(
      project,
      await started(project, "--executable", "sh slow.sh"),
    );
    expect(hooks[0].status).toBe("blocked");
    expect(ran).toEqual(["harmless"]);
  });
});
