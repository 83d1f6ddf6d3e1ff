import { call, patch, shell } from "@codex-kit/testing";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";

// The reasons hold the input's own fields, so that a replayed input which differs shows.
const GUARD = `import { BlockError, preToolUseHook, preToolUseOutput } from "@codex-kit/hooks";
import { touchedFiles } from "@codex-kit/hooks/files";
import { runs } from "@codex-kit/hooks/shell";

export default preToolUseHook({ matcher: "Bash|apply_patch", unexpectedError: "block" }, (input) => {
  const { command } = input.tool_input;
  const locked = touchedFiles(input).files.find(({ path }) => path.endsWith(".lock"));
  if (locked) throw new BlockError(\`\${input.model} may not change \${locked.path}.\`);
  if (input.tool_name !== "Bash") return;
  if (runs(command, "git push", "--force") === "yes") throw new BlockError(\`No push in \${input.cwd}.\`);
  if (command === "echo break") throw new Error("Broken.");
  if (command !== "echo old") return;
  return preToolUseOutput({ permissionDecision: "allow", updatedInput: { command: "echo new" } });
});`;

const addFile = (path) => `*** Begin Patch\n*** Add File: ${path}\n+hello\n*** End Patch\n`;
const script = (input) => ({ items: [{ type: "custom_tool_call", name: "exec", input }] });

/** Runs the steps under the guard, and returns what it decided live and what it decides in replay. */
async function liveAndReplayed(options, steps) {
  const project = await testProject({ "src/guard.ts": GUARD, "sub/a.txt": "" }, options);
  await project.build();
  await project.trust();
  await project.exec(steps);

  const json = async (...args) => JSON.parse((await project.cli([...args, "--json"])).stdout);
  const logBefore = await json("decisions");
  const replayed = await json("replay", "src/guard.ts");
  expect(await json("decisions")).toEqual(logBefore);
  const [{ id }] = (await json("sessions")).sessions;
  return { live: logBefore.decisions, replayed, session: await json("sessions", id) };
}

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("replay makes the decisions that the live hook made", async () => {
    // The repository has no remote, so the push would do no harm if it ran.
    const { live, replayed, session } = await liveAndReplayed({ version }, [
      "echo fine",
      "git push --force nowhere",
      "echo 'git push --force'; exit 3",
      shell("echo x > a.lock", { workdir: "sub", login: false }),
      patch(addFile("b.lock")),
      patch(addFile("fine.txt")),
      `apply_patch <<'E'\n${addFile("c.lock")}E\n`,
      "echo old",
      "echo break",
      call("view_image", { path: "absent.png" }),
    ]);

    const liveWith = (outcome) => live.filter((record) => record.outcome === outcome);
    expect(replayed.calls).toBe(10);
    expect(replayed.denied).toHaveLength(5);
    expect(replayed.denied.map(({ callId, reason }) => [callId, reason])).toEqual(
      liveWith("denied").map(({ toolUseId, reason }) => [toolUseId, reason]),
    );
    expect(replayed.rewritten).toMatchObject([
      { callId: liveWith("rewritten")[0].toolUseId, updatedInput: { command: "echo new" } },
    ]);
    expect(replayed.failed).toMatchObject([{ input: { command: "echo break" } }]);

    const blockedByCodex = session.calls.filter(({ denial }) => denial !== undefined);
    expect(blockedByCodex.map(({ id }) => id)).toEqual(replayed.denied.map(({ callId }) => callId));
  });

  test("a call that Codex refuses before any hook is not replayed", async () => {
    const { live, replayed, session } = await liveAndReplayed({ version }, [
      call("shell", { command: "echo break" }),
      call("exec_command", { command: "echo break" }),
    ]);
    expect(live).toEqual([]);
    expect(replayed).toMatchObject({ calls: 2, matched: 0 });
    expect(session.calls.map(({ rejection }) => rejection)).toEqual([
      "unsupported call: shell",
      expect.stringContaining("failed to parse"),
    ]);
  });

  test("a reason that reads like Codex's own suffix is kept whole", async () => {
    const steps = ["touch 'a. Command: b.lock'"];
    const { session } = await liveAndReplayed({ version }, steps);
    // Newer versions of Codex drop a reason's last full stop.
    expect(session.calls[0].denial).toMatch(/may not change .*a\. Command: b\.lock\.?$/);
  });

  test("it does so in code mode too", async () => {
    const config = ["features.code_mode=true"];
    const { live, replayed } = await liveAndReplayed({ version, config }, [
      script(`await tools.exec_command({ cmd: "echo fine" });
        await tools.exec_command({ cmd: "git push --force nowhere" });
        await tools.exec_command({ cmd: "touch never.lock" });`),
      script(`await tools.apply_patch(${JSON.stringify(addFile("b.lock"))});`),
      script('await tools.exec_command({ cmd: "echo old" });'),
    ]);
    expect(live.map(({ outcome }) => outcome)).toEqual(["denied", "denied", "rewritten"]);
    const decisions = [...replayed.denied, ...replayed.rewritten];
    expect(decisions.map(({ outcome, reason }) => [outcome, reason])).toEqual(
      live.map(({ outcome, reason }) => [outcome, reason ?? null]),
    );
  });
});
