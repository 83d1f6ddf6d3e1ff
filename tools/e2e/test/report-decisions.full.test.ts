import { parseRun } from "@codex-kit/protocol";
import { say, shell } from "@codex-kit/testing";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { Project } from "@codex-kit/tools/project";
import { withSubagent } from "@codex-kit/tools/provoke";
import { guardSource, hookSource } from "@codex-kit/tools/test-support";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const HOOKS = {
  "src/guard.ts": guardSource(undefined, "Not that command."),
  "src/prompt.ts": hookSource(
    "UserPromptSubmit",
    "{}",
    '({ prompt }) => { if (prompt === "forbidden") throw new hooks.BlockError("Not that prompt."); }',
  ),
  "src/check.ts": hookSource(
    "Stop",
    "{ maxContinuations: 1 }",
    '(input) => { if (input.last_assistant_message === "Red.") throw new hooks.BlockError("Tests fail."); }',
  ),
  "src/crash.ts": hookSource(
    "PostToolUse",
    "{}",
    '(input) => { if (JSON.stringify(input.tool_input).includes("echo crash")) throw new Error("Boom."); }',
  ),
};
const FAILING = ["denied", "prompt-blocked", "gave-up", "failed"];
const command = (line) => shell(line, { login: false });

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  let project: Project;
  beforeAll(async () => {
    project = await Project.create(HOOKS, { version });
    await project.build();
    await project.trust();
  });
  afterAll(() => project.sandbox.dispose());

  async function exec(script, ...args) {
    project.sandbox.model.play(script);
    const flags = ["--json", "--sandbox", "danger-full-access"];
    return (await project.sandbox.run(["exec", ...flags, ...args])).stdout;
  }
  const report = (input, ...flags) => project.cli(["report", ...flags], { input });

  test.each([
    ["denied", "guard.ts", "Not that command.", "go", [command("touch denied")]],
    ["prompt-blocked", "prompt.ts", "Not that prompt.", "forbidden", []],
    ["gave-up", "check.ts", "Tests fail.", "go", [say("Red."), say("Red.")]],
    ["failed", "crash.ts", "Boom.", "go", [command("echo crash")]],
  ])("%s shows in report and decisions, and can fail a job", async (...row) => {
    const [outcome, hook, reason, prompt, script] = row;
    const stream = await exec(script, prompt);
    const { status, threadId } = parseRun(stream);
    expect(status).toBe("completed");

    const failed = await report(stream, "--fail-on", outcome);
    expect(failed.stdout).toMatch(new RegExp(`^${outcome} +${hook}.*\n.*${reason}`, "m"));
    expect(failed.status).toBe(4);

    // The log also holds the earlier runs of this project, which must not count.
    const others = FAILING.filter((other) => other !== outcome).join(",");
    expect((await report(stream, "--fail-on", others)).status).toBe(0);

    const listed = await project.cli(["decisions", "--session", threadId, "--outcome", outcome]);
    expect(listed.stdout).toMatch(new RegExp(`${outcome}.*${hook}`));
  });

  test("a subagent's work belongs to its parent's run", async () => {
    const parent = withSubagent();
    const childSteps = [command("touch denied-in-child"), command("touch made-by-child")];
    function script(request) {
      const told = JSON.stringify(request.input);
      const isChild = told.includes("CHILD TASK") && !told.includes("tool_search_call");
      if (isChild && childSteps.length > 0) return childSteps.shift();
      return parent(request);
    }
    const { stdout } = await report(await exec(script, "go"), "--json");
    const { decisions, otherChanges, session } = JSON.parse(stdout);
    expect(decisions).toMatchObject([
      { outcome: "denied", subject: "touch denied-in-child", agentId: expect.any(String) },
    ]);
    expect(otherChanges).toEqual([project.path("made-by-child")]);
    expect(session).toMatchObject({ subagentUsage: { input_tokens: 300 }, gaps: [] });

    const transcript = await project.cli(["sessions", session.threadIds[0], "--markdown"]);
    expect(transcript.stdout).toMatch(/# Subagent.*denied-in-child\n```\n\n- `denied` by `guard/s);
  });

  test("a resumed turn has its own decisions and tokens, whichever turn came last", async () => {
    const first = await exec([command("touch denied")], "go");
    const { threadId } = parseRun(first);
    const resume = (script, prompt = "again") => exec(script, "resume", threadId, prompt);
    const second = await resume([]);
    const blocked = await resume([], "forbidden");
    const failed = await resume([command("true"), { status: 400, body: {} }]);

    const failOn = ["--fail-on", "denied,prompt-blocked"];
    expect(await report(first, ...failOn)).toMatchObject({
      status: 4,
      stderr: "--fail-on fails this run: 1 denied.\n",
    });
    expect(await report(second, ...failOn)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^tokens +110 .*\ntokens +330 in the whole thread$/m),
    });
    expect((await report(blocked, ...failOn)).stderr).toContain("run: 1 prompt-blocked.");
    expect((await report(failed)).stdout).toMatch(/^tokens +110 .*\ntokens +440 in the/m);
    expect((await report(first + second)).stdout).toMatch(/^tokens +330 .*\nstatus/m);
  });
});
