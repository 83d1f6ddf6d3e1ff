import { mkdirSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  bundlesOf,
  callHook,
  commandOf,
  commitAll,
  denyReasons,
  guardSource,
  hookSource,
  hooksOf,
  other,
  snapshot,
  testProject,
} from "./support.js";

const HOOKS = ".codex/hooks.json";
const BLOCK = '{ matcher: "Bash", unexpectedError: "block" }';
const guard = (reason) => guardSource(undefined, reason);

test("a source that goes and comes back takes its old place, though another came meanwhile", async () => {
  const project = await testProject({ "src/a.ts": guard("a"), "src/b.ts": guard("b") });
  await project.build();
  const trusted = hooksOf(project).PreToolUse;
  rmSync(project.path("src/b.ts"));
  await project.build();
  project.write({ "src/c.ts": guard("c") });
  await project.build();
  project.write({ "src/b.ts": guard("b") });
  await project.build();
  expect(hooksOf(project).PreToolUse.slice(0, 2)).toEqual(trusted);
  expect(await denyReasons(project)).toEqual(["a", "b", "c"]);
});

describe("one file under two spellings is one file", () => {
  test("when one build names its output through a link, and the next does not", async () => {
    const project = await testProject({ "src/a.ts": guard("a"), "src/b.ts": guard("b") });
    mkdirSync(project.path("../far/away"), { recursive: true });
    const link = project.path("../far/away/link");
    symlinkSync(project.path(), link);
    await project.cli(["-i", "src/a.ts", "-o", `${link}/${HOOKS}`], { cwd: link });
    await project.cli(["-i", "src/b.ts", "-o", HOOKS], { cwd: link });
    expect(await denyReasons(project)).toEqual(["a", "b"]);
  });

  test("when the Codex home is a link into a dotfiles repository", async () => {
    const project = await testProject({ "src/a.ts": guard("a") });
    renameSync(project.sandbox.codexHome, project.path("codex"));
    symlinkSync(project.path("codex"), project.sandbox.codexHome);
    await project.build("-o", `${project.sandbox.codexHome}/hooks.json`);
    expect((await project.build("-o", "codex/hooks.json", "--check")).stdout).toContain(
      "up to date",
    );
    expect((await project.cli(["doctor"])).output).not.toContain("stale-bundle");
  });
});

test("a large minified hooks.json stays minified, so that it can be read again", async () => {
  const groups = Array.from({ length: 2000 }, () => ({ hooks: [other("true")] }));
  const description = "x".repeat(16 * 1024 * 1024 - 150_000);
  const project = await testProject({
    "src/a.ts": guard("a"),
    [HOOKS]: JSON.stringify({ description, hooks: { Stop: groups } }),
  });
  await project.build();
  expect(statSync(project.path(HOOKS)).size).toBeLessThan(16 * 1024 * 1024);
  expect((await project.build("--check")).stdout).toContain("up to date");
});

describe("after a merge of two branches that each built", () => {
  const source = (first, last) =>
    `const first = "${first}";\n\n\n\nconst last = "${last}";\n${guard("R").replace('"R"', "first + last")}`;

  /** Leaves the project in the middle of the merge. */
  async function conflicted(ours, theirs, flags = [], editTheirs = () => {}) {
    const project = await testProject({ "src/a.ts": source("a", "b") });
    await project.build(...flags);
    commitAll(project);
    project.git("switch", "--quiet", "--create", "theirs");
    project.write(theirs);
    await project.build(...flags);
    editTheirs(project);
    commitAll(project);
    project.git("switch", "--quiet", "-");
    project.write(ours);
    await project.build(...flags);
    commitAll(project);
    expect(() => project.git("-c", "merge.conflictStyle=diff3", "merge", "theirs")).toThrow();
    return project;
  }

  test.each([
    ["hashed", []],
    ["stable", ["--stable-names"]],
  ])("a plain build settles the conflicts, with %s names", async (_, flags) => {
    const project = await conflicted(
      { "src/a.ts": source("A", "b"), "src/ours.ts": guard("ours") },
      { "src/a.ts": source("a", "B"), "src/theirs.ts": guard("theirs") },
      flags,
    );
    const doctor = await project.cli(["doctor", "--codex", "./none"]);
    expect(doctor.stdout).toMatch(/file-dropped.*\n.*merge conflict.*\n.*codex-kit build/);
    const { stdout } = await project.cli(["build"]);
    expect(stdout).toContain("Settled the merge conflict");
    expect(stdout).toMatch(/PreToolUse\[2\]\.hooks\[0\] +theirs\.ts/);
    expect(await denyReasons(project)).toEqual(["AB", "ours", "theirs"]);
    const markers = await project.run("grep", ["-rl", "^<<<<<<<", ".codex"]);
    expect(markers.stdout).toBe("");
  });

  test("a conflict in someone else's entries gets a message with the fix, and nothing is written", async () => {
    const project = await conflicted(
      { "src/a.ts": source("A", "b") },
      { "src/a.ts": source("a", "B") },
      [],
      (theirs) => {
        const hooks = hooksOf(theirs);
        hooks.PreToolUse[0].hooks.push(other("mine"));
        theirs.write({ [HOOKS]: `${JSON.stringify({ hooks }, null, 2)}\n` });
      },
    );
    const before = snapshot(project.path(".codex"));
    expect(await project.cli(["build"])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/hooks\.json:\d+: .*merge conflict.*Resolve it by hand/s),
    });
    expect(snapshot(project.path(".codex"))).toEqual(before);
  });
});

describe.each(["sh", "bash", "zsh"])("in %s, a guard under block", (shell) => {
  test("runs once and gives its reason once, whether its bundle is on disk, emptied or gone", async ({
    skip,
  }) => {
    const counting = 'process.getBuiltinModule("node:fs").appendFileSync("runs", "x");';
    const project = await testProject(
      { "src/guard.ts": counting + guardSource(BLOCK) },
      { projectName: "it's $HOME" },
    );
    skip((await project.run(shell, ["-c", "true"])).status !== 0, `${shell} is not installed`);
    await project.build();
    commitAll(project);
    const quoted = `'${commandOf(project).replaceAll("'", "'\\''")}'`;
    const call = (line?) => callHook(project, `${shell} -c ${quoted}`, line);

    async function expectWorking() {
      project.write({ runs: "" });
      expect(await call()).toMatchObject({ status: 2, stderr: "No." });
      expect(await call("ls")).toMatchObject({ status: 0, stderr: "" });
      expect(project.read("runs")).toBe("xx");
    }
    await expectWorking();
    project.write({ [`.codex/bin/${bundlesOf(project)[0]}`]: "" });
    await expectWorking();
    rmSync(project.path(".codex"), { recursive: true });
    await expectWorking();
    expect(project.has(".codex")).toBe(false);
  });
});

test("a guard with no bundle and no copy denies, and other hooks keep the plain command", async () => {
  const project = await testProject({
    "src/guard.ts": guardSource(BLOCK),
    "src/stop.ts": hookSource("Stop"),
  });
  await project.build();
  for (const name of bundlesOf(project)) rmSync(project.path(`.codex/bin/${name}`));
  expect(await callHook(project, commandOf(project), "ls")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^Denied, since the hook guard\.ts could not run/),
  });
  expect(hooksOf(project).Stop[0].hooks[0].command).toMatch(/^node "[^"]+"$/);
});
