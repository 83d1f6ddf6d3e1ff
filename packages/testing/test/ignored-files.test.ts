import { expect, test } from "vitest";
import { codexBinary, NEWEST } from "../../../tools/src/codex.js";
import { testProject } from "../../../tools/src/test-support.js";
import { runCodexTurn, shell } from "../src/index.js";

const FILES = {
  ".gitignore": ".env\nout/\n.codex/\n",
  "app/.codex/hooks.json": "{}",
  "app/.env": "",
  "app/new.txt": "",
  "app/out/built": "",
  "app/out/tracked": "",
  "app/nested/.gitignore": "key\n",
  "app/nested/key": "",
};
const KEPT = ["./.codex/hooks.json", "./nested/.gitignore", "./new.txt", "./out/tracked"];

test.each([
  [false, [...KEPT, "./.env", "./nested/key", "./out/built"]],
  [undefined, KEPT],
])("with excludeGitIgnored: %s, Codex sees %j", async (excludeGitIgnored, seen) => {
  const project = await testProject(FILES);
  project.git("add", "--force", "app/out/tracked");
  project.git("init", "--quiet", "app/nested");
  const { commands } = await runCodexTurn({
    project: project.path("app"),
    codex: codexBinary(NEWEST),
    steps: [shell("find . -type f", { login: false })],
    excludeGitIgnored,
  });
  expect(commands[0].output.trim().split(/\s+/).sort()).toEqual(seen.toSorted());
});

test("outside a repository, secret files stay behind, and a step cannot reach the project", async () => {
  const project = await testProject({ ".env": "", ".env.example": "" }, { git: false });
  const { commands, changedFiles } = await runCodexTurn({
    project: project.path(),
    codex: codexBinary(NEWEST),
    steps: [shell(`echo .env*; touch made '${project.path("made")}' 2>&- || :`, { login: false })],
  });
  expect([commands[0].output.trim(), changedFiles]).toEqual([".env.example", ["made"]]);
  expect(project.has("made")).toBe(false);
});

test("outside a repository the option is refused, since nothing says what to leave out", async () => {
  const project = await testProject(FILES, { git: false });
  const turn = runCodexTurn({ project: project.path(), steps: [], excludeGitIgnored: true });
  await expect(turn).rejects.toThrow(/git cannot list what it ignores/);
});
