import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { testProject } from "../../../tools/src/test-support.js";
import { gitRootOf, isInside, projectRoot, realPathOf, shellWord } from "../src/internal.js";

test.each([
  ["/a/b", "/a", true],
  ["/a", "/a", true],
  ["/a", "/", true],
  ["/a/..b", "/a", true],
  ["/ab", "/a", false],
  ["/a", "/a/b", false],
  ["/A/b", "/a", false],
  ["/a\\b", "/a", false],
  ["c:\\Work\\b", "C:\\work", true],
  ["C:\\work", "C:\\", true],
  ["D:\\work\\b", "C:\\work", false],
])("whether %s is inside %s: %s", (path, folder, expected) => {
  expect(isInside(path, folder)).toBe(expected);
});

test("a missing file has the real path of its nearest folder", async () => {
  const project = await testProject({ "real/keep": "" });
  symlinkSync("real", project.path("link"));
  expect(realPathOf(project.path("link/new/file"))).toBe(project.path("real/new/file"));
});

test.each([".git", ".codex"])("an empty %s above a project is not its root", async (name) => {
  const project = await testProject({ [`file/${name}`]: "" }, { git: false });
  mkdirSync(project.path(`folder/${name}`), { recursive: true });
  for (const app of [project.path("file/app"), project.path("folder/app")]) {
    expect([projectRoot(app), gitRootOf(app)]).toEqual([app, undefined]);
  }
});

test("the root is found past an empty .git, and a checkout wins over .codex", async () => {
  const project = await testProject({
    "app/.codex/hooks.json": "{}",
    "../worktree/.git": "gitdir: ../project/.git/worktrees/a\n",
    "../plain/.codex/hooks.json": "{}",
  });
  mkdirSync(project.path("app/.git"));
  expect(projectRoot(project.path("app/src"))).toBe(project.path());
  expect(projectRoot(project.path("../worktree/src"))).toBe(project.path("../worktree"));
  expect(projectRoot(project.path("../plain/src"))).toBe(project.path("../plain"));
});

test("any text stays one word of a shell", () => {
  const words = ["", "plain/a.ts", "it's $HOME", "~", "*", "=ls", "a\nb", "`id`", "a;b"];
  const line = `printf '%s\\0' ${words.map(shellWord).join(" ")}`;
  const printed = execFileSync("sh", ["-c", line], { encoding: "utf8" });
  expect(printed.split("\0").slice(0, -1)).toEqual(words);
});
