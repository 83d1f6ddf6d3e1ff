import { rmSync } from "node:fs";
import { meetsMinimumVersion } from "@codex-kit/protocol";
import { runTurn } from "@codex-kit/testing/driver";
import { CODEX_VERSIONS, NEWEST, OLDEST } from "@codex-kit/tools/codex";
import { provoke } from "@codex-kit/tools/provoke";
import { guardSource, hookSource, testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";
import { BESIDE_A_DENY, BREAKAGES, DEATHS, ONLY_NEWER_CODEX_CATCHES } from "./faults.js";
import { setUpFaultyGuard, started, tryBoth } from "./try-both.js";

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  describe.each(["error", "continue", "block"])("under %s", (policy) => {
    const attempt = setUpFaultyGuard(policy, version);

    test.each(Object.entries(BESIDE_A_DENY))("a deny survives %s", async (_, fault) => {
      const { hooks, ran } = await attempt(fault);
      expect(hooks.map(({ status }) => status)).toEqual(["blocked", "completed"]);
      expect(hooks[0].reason).toMatch(fault.reason ?? /./);
      expect(ran).toEqual(["harmless"]);
    });

    if (policy === "continue") {
      test.each(Object.entries(BREAKAGES))("%s is no opinion", async (_, fault) => {
        const { hooks, ran } = await attempt(fault);
        expect(hooks.map(({ status }) => status)).toEqual(["completed", "completed"]);
        expect(ran).toEqual(["denied", "harmless"]);
      });
    }

    if (policy === "block") {
      test.each(Object.entries({ ...BREAKAGES, ...DEATHS }))(
        "%s denies, and says why",
        async (_, fault) => {
          const { hooks, ran } = await attempt(fault);
          expect(hooks[0].reason).toContain("guard.ts");
          expect(hooks[0].reason).toMatch(fault.reason);
          expect(ran).toEqual(fault.atImport ? [] : ["harmless"]);
        },
      );
    }

    if (policy === "block" && (version === OLDEST || meetsMinimumVersion(version, NEWEST))) {
      test.each(Object.entries(ONLY_NEWER_CODEX_CATCHES))(
        "only onFailure catches %s",
        async (_, fault) => {
          expect((await attempt(fault)).ran).toEqual(
            version === OLDEST ? ["denied", "harmless"] : ["harmless"],
          );
        },
      );
    }
  });

  test("a guard whose bundle is gone denies, and says how to get back in", async () => {
    const project = await testProject(
      { "src/guard.ts": guardSource('{ unexpectedError: "block" }') },
      { version },
    );
    const server = await started(project);
    rmSync(project.path(".codex/bin"), { recursive: true });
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

  test("a deny survives 50 MB on stdin", async () => {
    const project = await testProject({ "src/guard.ts": guardSource("{}") }, { version });
    const server = await started(project);
    project.sandbox.model.play([
      {
        items: [
          {
            type: "custom_tool_call",
            name: "apply_patch",
            input: `*** Begin Patch\n*** Add File: denied\n+${"x".repeat(5e7)}\n*** End Patch`,
          },
        ],
      },
    ]);
    const { hooks } = await runTurn(server, project.path(), { timeout: 110_000 });
    expect(hooks[0]).toMatchObject({ status: "blocked", reason: "No." });
    expect(project.has("denied")).toBe(false);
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
