import { chmodSync, readdirSync, symlinkSync } from "node:fs";
import { patch, runCodexTurn, say, shell } from "@codex-kit/testing";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { guardSource, hookSource, snapshot, testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test, vi } from "vitest";

const GUARD = `import { basename } from "node:path";
import { BlockError, isTool, preToolUseHook } from "@codex-kit/hooks";
import { touchedFiles } from "@codex-kit/hooks/files";
import { runs } from "@codex-kit/hooks/shell";

export default preToolUseHook({ matcher: "Bash|apply_patch", unexpectedError: "block" }, (input) => {
  if (isTool(input, "Bash") && runs(input.tool_input.command, "git push", "--force") !== "no") {
    throw new BlockError("No forced push.");
  }
  const { files, opaque } = touchedFiles(input);
  if (opaque.length > 0 || files.some(({ path }) => basename(path) === ".env")) throw new BlockError("Leave .env alone.");
});`;

const envelope = (body) => `*** Begin Patch\n${body}\n*** End Patch\n`;
const bash = (command) => shell(command, { login: false });

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  async function turn(files, steps) {
    const project = await testProject(files, { version });
    if (files["bin/git"]) chmodSync(project.path("bin/git"), 0o755);
    await project.build();
    return runCodexTurn({ project: project.path(), codex: project.codex, steps });
  }

  test("a short guard denies a forced push and any edit of .env, but not talk of them", async () => {
    const files = {
      "src/guard.ts": GUARD,
      ".env": "A=1\n",
      "a.txt": "a\n",
      "bin/git": '#!/bin/sh\necho "$1" >> git.log\n',
    };
    const denied = [
      bash("bin/git -C . push origin +main"),
      patch(envelope("*** Update File: .env\n@@\n-A=1\n+A=2")),
      patch(envelope("*** Update File: a.txt\n*** Move to: .e\tnv\n@@\n-a\n+b")),
      bash(`apply_patch <<'E'\n${envelope("*** Delete File: .env")}E\n`),
      bash("cd bin && echo A=3 >> ../.env"),
      bash("mv a.txt .env"),
    ];
    const allowed = bash(
      "bin/git commit -m \"$(cat <<'E'\nNever git push --force, or echo x > .env\nE\n)\"",
    );
    const { hooks, changedFiles, commands } = await turn(files, [...denied, allowed]);
    expect(hooks.flatMap(({ reason }) => reason ?? [])).toEqual([
      "No forced push.",
      ...Array(5).fill("Leave .env alone."),
    ]);
    expect(commands).toMatchObject([{ command: expect.stringContaining("commit"), exitCode: 0 }]);
    expect(changedFiles).toEqual(["git.log"]);
  });

  test("a Stop hook that always blocks ends at its cap", async () => {
    const source = hookSource(
      "Stop",
      "{ maxContinuations: 3 }",
      '() => hooks.stopOutput({ decision: "block", reason: "More." })',
    );
    const { hooks, status, requests } = await turn({ "src/nag.ts": source }, []);
    expect(hooks.map((hook) => hook.status)).toEqual([
      "blocked",
      "blocked",
      "blocked",
      "completed",
    ]);
    expect([status, requests.length, hooks[3].systemMessage]).toEqual([
      "completed",
      4,
      expect.stringContaining("let go"),
    ]);
  });

  test("composed rules are one process, whose rewrites chain", async () => {
    const source = `import { composeHooks, preToolUseHook, preToolUseOutput } from "@codex-kit/hooks";
      const add = (text) => preToolUseHook({}, ({ tool_input }) =>
        preToolUseOutput({ updatedInput: { command: tool_input.command + text }, additionalContext: "added" + text }));
      export default composeHooks({}, [add("-one"), add("-two")]);`;
    const { hooks, changedFiles, modelSaw } = await turn({ "src/all.ts": source }, [
      bash("touch file"),
    ]);
    expect([hooks.length, changedFiles]).toEqual([1, ["file-one-two"]]);
    expect(modelSaw).toContain("added-one\n\nadded-two");
  });

  test("runCodexTurn reports a turn, and reaches nothing of the user's", async () => {
    const project = await testProject(
      { "web/src/guard.ts": guardSource(), "../outside": "safe", "web/inside": "safe" },
      { version },
    );
    await project.build("-i", "web/src/*", "-o", "web/.codex/hooks.json");
    symlinkSync(project.path("../outside"), project.path("web/out-link"));
    symlinkSync(project.path("web/inside"), project.path("web/in-link"));
    const before = snapshot(project.sandbox.root);
    const steps = [
      bash("touch denied"),
      bash("echo hello | tee out-link in-link"),
      say("Finished."),
    ];
    expect(
      await runCodexTurn({ project: project.path("web"), codex: project.codex, steps }),
    ).toMatchObject({
      hooks: [{ event: "PreToolUse", status: "blocked", reason: "No." }, { status: "completed" }],
      toolResults: [expect.stringContaining("hook: No"), expect.stringContaining("hello")],
      changedFiles: ["inside", "out-link"],
      answer: "Finished.",
      warnings: [],
    });
    expect(snapshot(project.sandbox.root)).toEqual(before);
  });

  test("runCodexTurn cleans up after a failure", async ({ onTestFinished }) => {
    const project = await testProject({}, { version });
    vi.stubEnv("TMPDIR", project.sandbox.env.TMPDIR);
    onTestFinished(() => void vi.unstubAllEnvs());
    const options = {
      project: project.path(),
      codex: project.codex,
      steps: [{ hang: true }],
      timeout: 500,
    };
    await expect(runCodexTurn(options)).rejects.toThrow(/did not finish/);
    await expect(runCodexTurn({ ...options, codex: "/no/codex" })).rejects.toThrow(
      /Could not start Codex/,
    );
    expect(readdirSync(project.sandbox.env.TMPDIR)).toEqual([]);
  });
});
