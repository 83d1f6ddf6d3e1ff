import { bashInput } from "@codex-kit/testing";
import { expect, test } from "vitest";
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
