// What `report`, `sessions` and `replay` learn from the session that real Codex writes.
import { rmSync } from "node:fs";
import { changedThisTurn } from "@codex-kit/hooks/files";
import { findSessions, readRunWithSession, readSessionFile } from "@codex-kit/protocol/node";
import { call, patch, say, shell } from "@codex-kit/testing";
import { runTurn } from "@codex-kit/testing/driver";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { ESCALATED, searchTools } from "@codex-kit/tools/provoke";
import { testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";
import { MCP_CONFIG } from "../../src/record/exec-scenarios.js";

const RULES = {
  "../home/.codex/rules/default.rules": 'prefix_rule(pattern=["mkdir"], decision="forbidden")',
};
const GUARD = `import { guard, protect } from "@codex-kit/guards";
export default guard([protect("db/**", { allow: "create" })]);`;
const ASK = `import { permissionRequestHook, permissionRequestOutput } from "@codex-kit/hooks";
export default permissionRequestHook({}, () =>
  permissionRequestOutput({ behavior: "deny", message: "Ask first." }));`;
const NO_SANDBOX = ["--sandbox", "danger-full-access"];

const command = (line, options = {}) => shell(line, { login: false, ...options });
const addition = (path) => `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch\n`;
const script = (input) => ({ items: [{ type: "custom_tool_call", name: "exec", input }] });
const scripted = (line) => `await tools.exec_command({ cmd: "${line}", login: false })`;

async function exec(project, steps, flags = NO_SANDBOX) {
  project.sandbox.model.play(steps);
  return (await project.sandbox.run(["exec", "--json", ...flags, "go"])).stdout;
}

function report(project, input, flags, env = {}) {
  return project.cli(["report", ...flags.split(" ")], { input, env });
}

async function refusalsIn(project, stream) {
  const { session } = await readRunWithSession(stream, { home: project.sandbox.codexHome });
  expect(session.gaps).toEqual([]);
  return session.calls.map(({ refusal, rejection }) => [Boolean(refusal), Boolean(rejection)]);
}

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  const STOPPED = [true, false];
  const NEVER_STARTED = [true, true];
  const REJECTED = [false, true];
  const RAN = [false, false];

  test("calls that the sandbox, a rule or the approval policy refused are listed", async () => {
    const project = await testProject(RULES, { version });
    const steps = [
      command("touch a"),
      command("echo x > b; echo done"),
      command("mkdir c"),
      command("touch d", ESCALATED),
      patch(addition("e")),
      command(`apply_patch <<'EOF'\n${addition("f")}EOF\n`),
      command("echo the test of permission denied failed; exit 1"),
      command("ls", { workdir: project.path("missing") }),
    ];
    const stream = await exec(project, steps, ["--sandbox", "read-only"]);
    const expected = [STOPPED, STOPPED, ...Array(4).fill(NEVER_STARTED), RAN, REJECTED];
    expect(await refusalsIn(project, stream)).toEqual(expected);

    const summary = await report(project, stream, "--markdown --fail-on refused,no-changes");
    expect(summary.status).toBe(4);
    expect(summary.stderr).toBe("--fail-on fails this run: 6 refused, no changes.\n");
    expect(summary.stdout).toContain("- `refused` `$ mkdir c`\n  ```text\n  policy forbids");
    // Codex leaves this command out of the stream, for the words in its output.
    expect(summary.stdout).toMatch(
      /`exit 1` .*\n {2}```text\n {2}the test of permission denied failed\n/,
    );
  });

  test("so are those of a script", async () => {
    const project = await testProject(RULES, { version, config: ["features.code_mode=true"] });
    const steps = [
      script(`${scripted("true")}; ${scripted("mkdir a")}; ${scripted("echo never")}`),
      script(`text(${scripted("touch b")})`),
      script(`await tools.apply_patch(${JSON.stringify(addition("c"))})`),
    ];
    const stream = await exec(project, steps, ["--sandbox", "read-only"]);
    const expected = [RAN, NEVER_STARTED, STOPPED, NEVER_STARTED];
    expect(await refusalsIn(project, stream)).toEqual(expected);
  });

  test("so are a connection, and a write of which a script prints only the output", async () => {
    const project = await testProject({}, { version, config: ["features.code_mode=true"] });
    const { port } = new URL(project.sandbox.model.url);
    const connect = command(`node -e 'net.connect(${port}, "127.0.0.1")'`);
    const write = script(`text((${scripted("node -e 'fs.mkdirSync(`a`)'")}).output)`);
    const stream = await exec(project, [connect, write], ["--sandbox", "read-only"]);
    // The older file has nothing to show that the script's command failed.
    const ofScript = version === "0.145.0" ? RAN : STOPPED;
    expect(await refusalsIn(project, stream)).toEqual([STOPPED, ofScript]);
  });

  test("so is what a PermissionRequest hook denied, in whatever words", async () => {
    const project = await testProject({ "src/ask.ts": ASK }, { version, config: MCP_CONFIG });
    await project.build();
    await project.trust();
    const note = [searchTools("demo"), call("write_note", { text: "x" }, "mcp__demo")];
    project.sandbox.model.play([command("touch a", ESCALATED), patch(addition("b")), ...note]);
    await runTurn(await project.sandbox.appServer(), project.path(), { approvals: true });

    const [{ path }] = await findSessions({ home: project.sandbox.codexHome });
    const { calls } = await readSessionFile(path);
    expect(calls.map(({ refusal }) => refusal)).toEqual(Array(3).fill("Ask first."));
  });

  test("so are an MCP call that needs approval, and the calls of a review", async () => {
    const project = await testProject(RULES, { version, config: MCP_CONFIG });
    const note = [searchTools("demo"), call("write_note", { text: "x" }, "mcp__demo")];
    expect(await refusalsIn(project, await exec(project, note, []))).toEqual([NEVER_STARTED]);

    const review = await exec(project, [command("mkdir a")], ["review"]);
    expect(await refusalsIn(project, review)).toEqual([NEVER_STARTED]);
  });

  test("what the user declined has not run", async () => {
    const project = await testProject({}, { version });
    project.sandbox.model.play([command("touch a", ESCALATED), patch(addition("b"))]);
    await runTurn(await project.sandbox.appServer(), project.path(), { approvals: true });

    const [{ path }] = await findSessions({ home: project.sandbox.codexHome });
    const { calls, turns } = await readSessionFile(path);
    expect(calls.map(({ rejection }) => rejection)).toEqual(
      Array(2).fill(expect.stringContaining("rejected by user")),
    );
    const input = { turn_id: turns[0].id, cwd: project.path(), transcript_path: path };
    expect(await changedThisTurn(input)).toEqual({ files: [], opaque: [] });
  });

  test("files that commands changed and MCP calls are listed", async () => {
    const files = { "a.test.js": "one", "format.sh": "echo tidy > b.js", "earlier.js": "" };
    const project = await testProject(files, { version, config: MCP_CONFIG });
    const steps = [
      command("sed -i s/one/two/ a.test.js"),
      command("sh format.sh"),
      searchTools("demo"),
      call("echo", { text: "merge 7" }, "mcp__demo"),
    ];
    const stream = await exec(project, steps);
    const { status, stdout } = await report(project, stream, "--markdown --fail-on no-changes");
    expect(status).toBe(0);
    expect(stdout.match(/(?<=`changed` `\S+\/)[^/`]+(?=`)/g)).toEqual(["a.test.js", "b.js"]);
    expect(stdout).toContain('- `mcp` `demo.echo (completed) {"text":"merge 7"}`');

    const idle = await exec(project, [command("sh -n format.sh"), say("")]);
    expect((await report(project, idle, "--fail-on no-changes,no-answer")).stderr).toBe(
      "--fail-on fails this run: no changes, no answer.\n",
    );
  });

  test("a command that is left running is listed once, and not as failed", async () => {
    const project = await testProject({}, { version });
    const stream = await exec(project, [command("sleep 20", { yield_time_ms: 250 })]);
    const { stdout } = await report(project, stream, "--markdown");
    expect(stdout.match(/^.*sleep 20.*$/gm)).toEqual([expect.stringContaining("Unfinished:")]);
  });

  test("no-changes goes by what a run leaves behind, committed or not", async () => {
    const files = { "a.js": "one", ".gitignore": "*.log", "format.sh": "echo tidy > a.js" };
    const project = await testProject(files, { version });
    const commit = "git add -A && git -c user.name=a -c user.email=a@example.com commit -qm x";
    await exec(project, [command(commit)]);
    const statusAfter = async (line) =>
      (await report(project, await exec(project, [command(line)]), "--fail-on no-changes")).status;

    expect(await statusAfter("sed -i s/six/two/ a.js; echo > b; rm b; echo > a.log")).toBe(4);
    expect(await statusAfter(`sh format.sh && ${commit}`)).toBe(0);
  });

  test("a guard in the Codex home must have seen each call too", async () => {
    const project = await testProject({}, { version });
    await project.cli(["init", "--user"]);
    const statusOfRun = async () =>
      (await report(project, await exec(project, [command("true")]), "--fail-on denied")).status;
    expect(await statusOfRun()).toBe(3);
    await project.trust();
    expect(await statusOfRun()).toBe(0);
  });

  test("a guard owes no note of a call that its matcher leaves out", async () => {
    const source = `import { guard } from "@codex-kit/guards";
      import { composeHooks } from "@codex-kit/hooks";
      export default composeHooks({ matcher: "Bash" }, [guard([])]);`;
    const project = await testProject({ "src/guard.ts": source }, { version });
    await project.build();
    await project.trust();
    const stream = await exec(project, [command("true"), patch(addition("a.txt"))]);
    expect(await report(project, stream, "--fail-on denied")).toMatchObject({ status: 0 });
  });

  test("an outcome of a guard passes only if the guard saw each call", async () => {
    const project = await testProject({ "src/guard.ts": GUARD, "db/1.sql": "" }, { version });
    await project.build();
    const statusOf = async (stream, env?) =>
      (await report(project, stream, "--fail-on denied,failed", env)).status;
    const harmless = [command("true"), patch(addition("db/2.sql"))];

    const untrusted = await exec(project, [command("true")]);
    expect(await report(project, untrusted, "--fail-on denied,failed")).toMatchObject({
      status: 3,
      stderr: expect.stringContaining("Nothing shows that guard.ts saw 1 call of this run."),
    });

    await project.trust();
    const guarded = await exec(project, harmless);
    expect(await statusOf(guarded)).toBe(0);
    expect(await statusOf(guarded, { CODEX_HOME: project.path("../other") })).toBe(3);

    const inScript = [...NO_SANDBOX, "-c", "features.code_mode=true"];
    expect(await statusOf(await exec(project, [script(scripted("true"))], inScript))).toBe(0);

    const ephemeral = await exec(project, [command("true")], [...NO_SANDBOX, "--ephemeral"]);
    expect(await statusOf(ephemeral)).toBe(0);
    expect(await report(project, ephemeral, "--fail-on refused")).toMatchObject({
      status: 3,
      stdout: expect.stringContaining("--ephemeral"),
    });

    // A deny counts if the log has lost it, and also if the notes have.
    const denied = await exec(project, [command("echo x > db/1.sql")]);
    for (const folder of ["decisions", "notes"]) {
      rmSync(`${project.sandbox.codexHome}/codex-kit/${folder}`, { recursive: true });
      expect(await report(project, denied, "--fail-on denied")).toMatchObject({
        status: 4,
        stderr: expect.stringContaining("1 denied."),
      });
    }

    // The file that a session added exists today, and did not then.
    const replayed = JSON.parse((await project.cli(["replay", "src/guard.ts", "--json"])).stdout);
    expect(replayed.denied.map(({ input }) => input.command)).toEqual(["echo x > db/1.sql"]);
  });
});
