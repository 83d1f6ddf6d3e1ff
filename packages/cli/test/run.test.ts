import { spawn } from "node:child_process";
import { pipeline } from "node:stream/promises";
import { bashInput } from "@codex-kit/testing";
import { expect, test } from "vitest";
import { CLI } from "../../../tools/src/paths.js";
import { guardSource, hookSource, snapshot, testProject } from "./support.js";

test("tries a hook on a command, a file, stdin or a sample, and leaves nothing behind", async () => {
  const input = JSON.stringify(bashInput("touch denied"), null, 2);
  const project = await testProject({ "guard.ts": guardSource(), "input.json": `\uFEFF${input}` });
  const before = snapshot(project.path());
  const blocked = /verdict +blocked \(deny\)\n +reason +No\.\n.*time +\d+ ms/s;
  expect((await project.cli(["run", "guard.ts", "--command", "touch denied"])).stdout).toMatch(
    blocked,
  );
  expect((await project.cli(["run", "guard.ts", "input.json"])).stdout).toMatch(blocked);
  expect((await project.cli(["run", "guard.ts"], { input })).stdout).toMatch(blocked);
  expect((await project.cli(["run", "guard.ts"])).stdout).toMatch(
    /a sample input.*completed \(no opinion\)/s,
  );
  expect(snapshot(project.path())).toEqual(before);
});

test("gives the hook real pipes, and shows its stderr", async () => {
  const noisy = `import { writeSync } from "node:fs"; writeSync(1, "noise\\x1b[2J");\n${guardSource()}`;
  const project = await testProject({ "guard.ts": noisy });
  expect((await project.cli(["run", "guard.ts", "--command", "denied"])).stdout).toMatch(
    /blocked.*stderr:\n {2}noise\\u001b/s,
  );
});

test("shows each of a guard's reasons on a line of its own", async () => {
  const source = `import { forbid, guard } from "@codex-kit/guards";
    export default guard([forbid("one"), forbid("two")]);`;
  const project = await testProject({ "guard.ts": source });
  const { stdout } = await project.cli(["run", "guard.ts", "--command", "one; two"]);
  expect(stdout).toMatch(/reason +\[forbid:one\].*\n {10,}\[forbid:two\]/);
});

test.each(['guard([], { mode: "observe" })', "approveReadOnly()"])(
  "has no warning for %s",
  async (hook) => {
    const source = `import { approveReadOnly, guard } from "@codex-kit/guards";
      export default ${hook};`;
    const project = await testProject({ "guard.ts": source });
    const { output } = await project.cli(["run", "guard.ts", "--command", "ls"]);
    expect(output).toContain("completed (no opinion)");
    expect(output).not.toMatch(/warning/i);
  },
);

test("says when the matcher would leave the call out", async () => {
  const project = await testProject({ "guard.ts": guardSource('{ matcher: "^apply" }') });
  expect((await project.cli(["run", "guard.ts", "--command", "ls"])).stdout).toContain(
    "Codex would not call the hook",
  );
});

test("a hook that times out is ended, and fails", async () => {
  const project = await testProject({
    "stop.ts": hookSource("Stop", "{ timeout: 1000 }", "() => { for (;;); }"),
  });
  const { status, stdout } = await project.cli(["run", "stop.ts", "--json"]);
  expect([status, JSON.parse(stdout).verdict]).toMatchObject([
    1,
    { status: "failed", error: "the hook timed out" },
  ]);
  expect((await project.cli(["run", "stop.ts", "--command", "ls"])).stderr).toContain(
    "--command is for tool events",
  );
});

test("replays a logged call, if inputs were logged", async () => {
  const project = await testProject({ "guard.ts": guardSource() });
  const log = (command, env) => project.cli(["run", "guard.ts", "--command", command], { env });
  await log("denied", { CODEX_HOOKS_LOG_FILE: "bare.jsonl" });
  for (const command of ["denied", "ls"])
    await log(command, { CODEX_HOOKS_LOG_FILE: "full.jsonl", CODEX_HOOKS_LOG_INPUT: "1" });
  expect((await project.cli(["run", "guard.ts", "full.jsonl"])).stdout).toMatch(
    /call 2 of 2.*no opinion/s,
  );
  expect((await project.cli(["run", "guard.ts", "full.jsonl", "--call", "1"])).stdout).toContain(
    "blocked",
  );
  expect((await project.cli(["run", "guard.ts", "bare.jsonl"])).stderr).toContain(
    "CODEX_HOOKS_LOG_INPUT=1",
  );
});

test("asks about a patch, given as text, as a file or on stdin, and applies nothing", async () => {
  const patch = "*** Begin Patch\n*** Add File: denied.txt\n+hello\n*** End Patch\n";
  const project = await testProject({
    "guard.ts": guardSource('{ matcher: "Edit" }'),
    "change.patch": `\uFEFF${patch.replaceAll("\n", "\r\n")}`,
  });
  const run = (given) =>
    project.cli(["run", "guard.ts", "--json", "--patch", given], { input: patch });
  for (const given of [patch, "change.patch", "-"]) {
    const { stdout, stderr } = await run(given);
    expect(stdout, stderr).toMatch(/"matches": true.*"decision": "deny"/s);
  }
  expect(project.has("denied.txt")).toBe(false);
  expect(await run("guard.ts")).toMatchObject({
    status: 64,
    stderr: expect.stringContaining("*** Begin Patch"),
  });

  project.write({ "latin1.patch": Buffer.from(patch.replace("denied", "déni"), "latin1") });
  expect(await run("latin1.patch")).toMatchObject({
    status: 64,
    stderr: expect.stringContaining("latin1.patch is not UTF-8 text"),
  });
});

test("under block, shows a deny once and a fault's stack, and logs no decision", async () => {
  const source = guardSource('{ unexpectedError: "block" }');
  const project = await testProject({
    "guard.ts": source,
    "broken.ts": source.replace(".command.", ".typo."),
  });
  const denied = await project.cli(["run", "guard.ts", "--json", "--command", "denied"]);
  expect([denied.status, JSON.parse(denied.stdout)]).toMatchObject([
    0,
    { exitCode: 2, verdict: { status: "blocked", decision: "deny", reason: "No." } },
  ]);
  const { stdout } = await project.cli(["run", "broken.ts", "--command", "ls"]);
  expect(stdout).toMatch(/blocked.*fault:\n.*TypeError.*at .*broken\.ts:3/s);
  expect(project.has("../home/.codex/codex-kit/decisions")).toBe(false);
});

function logLine(command, message, context) {
  const input = bashInput(command, { session_id: "s", turn_id: "t", tool_use_id: command[0] });
  const entry = { timestamp: "", level: "debug", hookType: "PreToolUse", message, input, context };
  return `${JSON.stringify(entry)}\n`;
}

test("finds a logged call by its mark, or by the first release's wording", async () => {
  const log = [
    logLine("denied", "guard.ts was called"),
    logLine("denied", "a note"),
    logLine("ls", "any wording", { callStarted: true }),
    logLine("ls", "my helper was called"),
  ];
  const project = await testProject({ "guard.ts": guardSource(), "hooks.log": log.join("") });
  const { stdout } = await project.cli(["run", "guard.ts", "hooks.log", "--call", "1"]);
  expect(stdout).toMatch(/call 1 of 2.*blocked/s);
});

test("finds a call in a log that is larger than the heap", async () => {
  const project = await testProject({ "guard.ts": guardSource() });
  const filler = logLine("x".repeat(1_000_000), "", { callStarted: true });
  const log = [...Array(150).fill(filler), logLine("denied", "", { callStarted: true })];
  const args = ["--max-old-space-size=64", CLI, "run", "guard.ts"];
  const child = spawn(process.execPath, args, { cwd: project.path(), env: project.sandbox.env });
  const [output] = await Promise.all([child.stdout.toArray(), pipeline(log, child.stdin)]);
  expect(output.join("")).toMatch(/call 151 of 151.*blocked/s);
});
