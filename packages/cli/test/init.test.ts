import { mkdirSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { guardSource, hooksOf, other, testProject } from "./support.js";

const DENY = /denied +git push --force\n.*allowed +git status\n/s;

const untrackedIn = (project) =>
  project.git("ls-files", "--others", "--exclude-standard").trim().split("\n");

test("it guards a repository with no package.json, from any folder, and writes only into .codex", async () => {
  const project = await testProject({ "app/main.py": "", ".gitignore": "bin/\n" });
  project.git("add", ".");
  const { status, stdout } = await project.cli(["init"], { cwd: "app" });
  expect([status, stdout]).toEqual([0, expect.stringMatching(DENY)]);
  expect(stdout).toContain("codex-kit trust");
  expect(project.read(".codex/guard.ts").trim().split("\n")).toHaveLength(3);
  expect(Object.keys(hooksOf(project))).toEqual(["PreToolUse", "PostToolUse", "UserPromptSubmit"]);
  expect(untrackedIn(project)).toContain(".codex/bin/guard.mjs");
  expect(untrackedIn(project).filter((path) => !path.startsWith(".codex/"))).toEqual([]);
  expect(project.has("../home/.codex/codex-kit")).toBe(false);
  expect((await project.cli(["build", "--check"])).status).toBe(0);
});

test("an empty .git, as Codex's sandbox leaves behind, is no repository", async () => {
  const project = await testProject({ "../plain/main.py": "" });
  mkdirSync(project.path("../plain/.git"));
  const { status, stdout } = await project.cli(["init"], { cwd: "../plain" });
  expect([status, stdout]).toEqual([0, expect.stringMatching(DENY)]);
  expect(stdout).not.toContain("Commit");
  expect(project.has("../plain/.codex/.gitattributes")).toBe(false);
});

test("run again, it builds the user's edits, and a removal keeps the source", async () => {
  const project = await testProject();
  await project.cli(["init"]);
  const edited = project
    .read(".codex/guard.ts")
    .replace("recommended()", 'recommended({ except: ["git.force-push"] })');
  project.write({ ".codex/guard.ts": edited });
  const { status, output } = await project.cli(["init"]);
  expect([status, output]).toEqual([0, expect.stringContaining('did not deny "git push --force"')]);
  expect(hooksOf(project).PreToolUse).toHaveLength(1);

  await project.cli(["remove", "--all", "--purge"]);
  expect(project.read(".codex/guard.ts")).toBe(edited);
  expect(project.read(".codex/hooks.json")).not.toContain("guard");
  expect(project.has(".codex/bin/guard.mjs")).toBe(false);
});

test("other hooks keep their place, and a bare build still repeats ours", async () => {
  const theirs = { hooks: { PreToolUse: [{ hooks: [other("./theirs.sh")] }] } };
  const project = await testProject({
    ".codex/hooks.json": JSON.stringify(theirs),
    "src/mine.ts": guardSource(),
  });
  await project.build();
  const before = hooksOf(project).PreToolUse;
  project.write({ "src/mine.ts": guardSource(undefined, "Edited.") });

  await project.cli(["init"]);
  expect(hooksOf(project).PreToolUse.slice(0, 2)).toEqual(before);
  const { stdout } = await project.cli(["build"]);
  expect(stdout).toMatch(/\.codex\/guard\.ts.*src\/mine\.ts/s);
});

test("--user writes to the Codex home, and not to the repository, and remove undoes it", async () => {
  const project = await testProject();
  const { status, stdout } = await project.cli(["init", "--user"]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(DENY)]);
  expect(hooksOf(project, "../home/.codex/hooks.json").PreToolUse).toHaveLength(1);
  expect(readdirSync(project.path())).toEqual([".git"]);

  expect((await project.cli(["remove", "--user", "--all", "--purge"])).status).toBe(0);
  expect(hooksOf(project, "../home/.codex/hooks.json")).toEqual({});
  expect(project.has("../home/.codex/guard.ts")).toBe(true);
});

test.each([
  [{ ".codex": "x" }, {}, ".codex is a file"],
  [{}, { cwd: "../home" }, "pass --user"],
  [{}, { env: { CODEX_THREAD_ID: "1" } }, "tool call"],
])("with %j and %j it refuses, and writes nothing", async (files, options, message) => {
  const project = await testProject(files);
  const { status, stderr } = await project.cli(["init"], options);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect([project.has(".codex/guard.ts"), project.has("../home/.codex/guard.ts")]).toEqual([
    false,
    false,
  ]);
});
