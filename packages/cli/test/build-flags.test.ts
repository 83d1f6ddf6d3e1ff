import { describe, expect, test } from "vitest";
import {
  bundlesOf,
  codesIn,
  guardSource,
  hookSource,
  hooksOf,
  snapshot,
  testProject,
} from "./support.js";

test("no spelling of --check writes", async () => {
  const project = await testProject({ "src/guard.ts": guardSource() });
  const before = snapshot(project.path());
  const spellings = [
    ["--check=1"],
    ["--check=0"],
    ["--check="],
    ["--check", "false"],
    ["--check", "--no-check"],
    ["--", "--check"],
    ["--Check"],
  ];
  const runs = await Promise.all(spellings.map((flags) => project.tryBuild(...flags)));
  expect(runs.map(({ status }) => status)).not.toContain(0);
  expect(runs[0].stderr).toContain("is stale");
  expect(snapshot(project.path())).toEqual(before);
});

test("patterns work in a folder with brackets in its name, and ! excludes a file that was named outright", async () => {
  const sources = ["a.ts", "[id].ts", "named.ts", "a.test.ts"];
  const project = await testProject(
    Object.fromEntries(sources.map((name) => [`src/${name}`, guardSource()])),
    { projectName: "Dropbox (Work)" },
  );
  const patterns = [
    `${project.path()}/src/*.{ts,js}`,
    "src/named.ts",
    "!src/n*.ts",
    "!**/*.test.ts",
  ];
  await project.build("-i", ...patterns, "--stable-names");
  expect(bundlesOf(project)).toEqual(["[id].mjs", "a.mjs"]);
});

describe("with no flags", () => {
  test("build and build --check repeat the last build, from any folder of the project", async () => {
    const project = await testProject({
      "tools/src/a.ts": `import "../note.sql";\n${guardSource()}`,
      "tools/note.sql": "select",
    });
    expect((await project.cli(["build"])).stderr).toContain("no earlier build");
    const flags = ["--stable-names", "--no-sourcemap", "--loader", ".sql=text"];
    await project.cli(["-i", "src/*.ts", "-o", "../.codex/hooks.json", ...flags], { cwd: "tools" });
    expect((await project.cli(["build", "--check"])).status).toBe(0);

    project.write({ "tools/src/b.ts": guardSource() });
    expect((await project.cli(["build", "--check"])).status).toBe(1);
    await project.cli(["build"], { cwd: "tools/src" });
    expect(bundlesOf(project)).toEqual(["a.mjs", "b.mjs"]);
    expect(project.has(".codex/bin/b.mjs.map")).toBe(false);
  });

  test("build finds a plugin's output, and asks when there are several", async () => {
    const project = await testProject({ "src/a.ts": guardSource() });
    await project.build("-o", "plugin/hooks/hooks.json", "--plugin-root");
    expect((await project.cli(["build"])).stdout).toContain(
      "plugin/hooks/hooks.json is up to date",
    );
    await project.build("-o", "../home/.codex/hooks.json");
    expect((await project.cli(["build"])).stderr).toContain("Choose one with -o");
  });
});

test("--scaffold refuses --resident, which it would not apply", async () => {
  const project = await testProject({});
  const { status } = await project.cli(["--scaffold", "made", "--resident"]);
  expect([status, project.has("made")]).toEqual([64, false]);
});

test("--scaffold takes --target", async () => {
  const project = await testProject();
  await project.cli(["--scaffold", "made", "--hooks", "Stop", "--target", "plugin"]);
  expect(project.has("made/plugin/.codex-plugin/plugin.json")).toBe(true);
});

test.each([
  [".claude-plugin", "{}", ["--plugin-root"], []],
  [".claude-plugin", '{ "hooks": "./other.json" }', [], ["plugin-loads-other-file"]],
  [".codex-plugin", '{ "hooks": "./hooks/hooks.json" }', [], []],
  [".codex-plugin", "{", [], ["plugin-manifest-unreadable"]],
])("a plugin whose manifest in %s is %s", async (folder, manifest, flags, codes) => {
  const project = await testProject({
    "src/a.ts": guardSource(),
    [`plugin/${folder}/plugin.json`]: manifest,
  });
  const { stderr } = await project.build("-o", "plugin/hooks/hooks.json", ...flags);
  expect(codesIn(stderr)).toEqual(codes);
  expect(hooksOf(project, "plugin/hooks/hooks.json").PreToolUse[0].hooks[0].command).toContain(
    "PLUGIN_ROOT",
  );
  expect(project.read(`plugin/${folder}/plugin.json`)).toBe(manifest);
  expect(project.has("plugin/.codex-plugin")).toBe(folder === ".codex-plugin");
});

test("the build warns of a large bundle", async () => {
  const project = await testProject({
    "src/large.ts": hookSource(
      "Stop",
      "{}",
      "() => void console.log(words)",
      'import words from "words";',
    ),
    "node_modules/words/package.json": '{ "name": "words" }',
    "node_modules/words/index.js": 'module.exports = require("./list.json");',
    "node_modules/words/list.json": JSON.stringify(["word".repeat(200_000)]),
  });
  const { stderr } = await project.build();
  expect(stderr.match(/^warning .*/gm)).toEqual(["warning large-bundle: src/large.ts"]);
  expect(stderr).toMatch(/800 kB of that comes from .words./);
});
