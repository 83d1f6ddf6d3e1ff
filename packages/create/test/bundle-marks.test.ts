import { expect, test } from "vitest";
import { ROOT } from "../../../tools/src/paths.js";
import { testProject } from "../../../tools/src/test-support.js";
import { appendAllOrNothing } from "../src/write.js";
import { create, createIn, PACKS } from "./create.js";

const BUNDLE = "const  a=`one\ntwo`;debugger\n";

test.each([
  [["h"], ".codex/bin/guard.mjs"],
  [["h", "-o", "my [app]/.codex/hooks.json"], "my [app]/.codex/bin/guard.mjs"],
  [["h", "--target", "plugin"], "h/plugin/hooks/guard.mjs"],
])("after %j, the repository's tools leave %s as it was built", async (args, bundle) => {
  const files = {
    ".gitattributes": "* text eol=crlf\n",
    ".gitignore": "bin/\n",
    "biome.json": "{}\n",
    "package.json": '{ "devDependencies": { "prettier": "^3" } }',
  };
  const { project } = await create(args, { files });
  project.write({ [bundle]: BUNDLE, "app.mjs": BUNDLE });
  expect(project.git("check-attr", "linguist-generated", bundle)).toMatch(/: set\n$/);

  project.git("add", ".");
  project.git("commit", "--quiet", "-m", "Add hooks");
  project.git("clone", "--quiet", ".", "../clone");
  expect(project.read(`../clone/${bundle}`)).toBe(BUNDLE);
  expect(project.read("../clone/app.mjs")).toContain("\r\n");

  // Prettier's ignore file has the syntax of git's.
  const forPrettier = project.git(
    "ls-files",
    "--cached",
    "--ignored",
    "--exclude-from=.prettierignore",
  );
  expect(forPrettier).toBe(`${bundle}\n`);

  await project.run(`${ROOT}node_modules/.bin/biome`, ["check", "--write", "--unsafe", "."]);
  expect(project.read("app.mjs")).not.toBe(BUNDLE);
  expect(project.read(bundle)).toBe(BUNDLE);
});

test.each(["bin\n*.map\n", "*.map\n", "*.mjs\n"])(
  "bundles and their maps are committed although git ignores %j",
  async (ignored) => {
    const { project } = await create(["h"], { files: { ".gitignore": ignored } });
    project.write({ ".codex/bin/guard.mjs": BUNDLE, ".codex/bin/guard.mjs.map": "{}" });
    project.git("add", ".");
    expect(project.git("ls-files", ".codex/bin")).toBe(
      ".codex/bin/guard.mjs\n.codex/bin/guard.mjs.map\n",
    );
  },
);

test("the project's own lint passes under a team's Biome config", async () => {
  const { project } = await create(["h"], { files: { "biome.json": "{}\n" } });
  const lint = await project.run(`${ROOT}node_modules/.bin/biome`, ["check", "."], { cwd: "h" });
  expect(lint).toMatchObject({ status: 0, output: expect.stringMatching(/Checked [1-9]/) });
});

test("a team's ignore file keeps its text and line endings, and gets the lines once", async () => {
  const { project } = await create(["a"], { files: { ".prettierignore": "\uFEFFdist\r\nout" } });
  const marked = project.read(".prettierignore");
  expect(marked).toMatch(/^\uFEFFdist\r\nout\r\n#.*\r\n\/\.codex\/bin\/\*\.mjs\r\n/);
  expect((await createIn(project, ["b"])).status).toBe(0);
  expect(project.read(".prettierignore")).toBe(marked);
});

test("hooks for the user's home mark nothing in the repository", async () => {
  const { project, status } = await create(["h", "--target", "user"]);
  expect([status, project.has(".prettierignore"), project.has(".codex")]).toEqual([
    0,
    false,
    false,
  ]);
});

test("a file named .codex is reported before anything is written", async () => {
  const { project, stderr } = await create(["h"], { files: { ".codex": "" } });
  expect(stderr).toContain(".codex is a file");
  expect(project.has("h")).toBe(false);
});

test("a write that fails undoes the earlier ones", async () => {
  const project = await testProject({ kept: "mine\n" }, { git: false });
  const contents = ["kept", "new/file", "kept/below"].map((name) => [project.path(name), "ours\n"]);
  expect(() => appendAllOrNothing(contents)).toThrow();
  expect([project.read("kept"), project.has("new")]).toEqual(["mine\n", false]);
});

test("asking git what it ignores does not run the repository's file monitor", async () => {
  const project = await testProject({ ...PACKS, "tracked.txt": "" }, { git: true });
  project.git("add", ".");
  project.git("config", "core.fsmonitor", "touch monitor-ran; false");
  expect((await createIn(project, ["h"])).status).toBe(0);
  expect(project.has("monitor-ran")).toBe(false);
});
