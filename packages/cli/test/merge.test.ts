import { lstatSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  bundlesOf,
  codesIn,
  guardSource,
  hookSource,
  hooksOf,
  other,
  snapshot,
  testProject,
} from "./support.js";

const HOOKS = ".codex/hooks.json";
const MANIFEST = ".codex/hooks.codex-kit.json";
/** The outline of what `@goodfoot/codex-hooks` builds. A slow test uses its real output. */
const PEER_BUNDLE_OUTLINE = `// node_modules/@goodfoot/codex-hooks/dist/runtime.js
async function execute(hook) {}

// src/built-entry.ts
execute(built_default);
`;
const scripts = (project, event = "PreToolUse") =>
  hooksOf(project)[event].map(({ hooks }) =>
    hooks.map(({ command }) => command.replace(/.*\/(\w+)\.[\w.]*mjs.*|^(exit).*/, "$1$2")),
  );

function append(project, group) {
  const hooks = hooksOf(project);
  project.write({
    [HOOKS]: JSON.stringify({ hooks: { ...hooks, PreToolUse: [...hooks.PreToolUse, group] } }),
  });
}

/** Ours between two neighbours. */
async function sandwiched(...flags) {
  const project = await testProject({
    "src/guard.ts": guardSource(),
    "src/stop.ts": hookSource("Stop"),
    [HOOKS]: JSON.stringify({ hooks: { PreToolUse: [{ hooks: [other("first")] }] } }),
  });
  await project.build(...flags);
  append(project, { hooks: [other("last")] });
  return project;
}

test("other tools' entries keep their content, and the file its layout", async () => {
  const theirs =
    '{ "matcher": null, "__proto__": 1, "id": 12345678901234567890, "hooks": [{ "type": "command", "command": "x" }] }';
  const text = `{\r\n\t"$schema": "s",\r\n\t"hooks": { "PreToolUse": [${theirs}], "stop": [] }\r\n}`;
  const project = await testProject({ "src/guard.ts": guardSource(), [HOOKS]: text });
  const { stderr } = await project.build();
  expect(JSON.stringify(hooksOf(project).PreToolUse[0])).toBe(JSON.stringify(JSON.parse(theirs)));
  expect(project.read(HOOKS)).toMatch(
    /^\{\r\n\t"\$schema".*12345678901234567890,\r\n.*"stop": \[\]/s,
  );
  expect(codesIn(stderr)).toEqual(["file-dropped", "unknown-event"]);
});

test.each([
  ["UTF-8", (text) => `\uFEFF${text}`],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
])("a %s byte order mark is read, and taken off", async (_, save) => {
  const project = await testProject({ "src/guard.ts": guardSource() });
  await project.build();
  const clean = project.read(HOOKS);
  project.write({ [HOOKS]: save(clean) });
  await project.build();
  expect(project.read(HOOKS)).toBe(clean);
});

test("ours is updated in place, even in a clone with no bundles, and only it needs review", async () => {
  const project = await sandwiched();
  rmSync(project.path(".codex/bin"), { recursive: true });
  project.write({
    "src/guard.ts": guardSource('{ matcher: "Bash|Edit" }'),
    "src/new.ts": guardSource(),
  });
  const { stdout } = await project.build();
  expect(scripts(project)).toEqual([["first"], ["guard"], ["last"], ["new"]]);
  expect(stdout.match(/[A-Z]\w+\[\d\]/g)).toEqual(["PreToolUse[1]", "PreToolUse[3]"]);
  expect(stdout).toMatch(/codex-kit trust.*hashed name.*--pinned/s);
});

test.each([
  ["its source is deleted", (project) => rmSync(project.path("src/guard.ts"))],
  ["its event changes", (project) => project.write({ "src/guard.ts": hookSource("PostToolUse") })],
  ["it is no hook any more", (project) => project.write({ "src/guard.ts": "export {};" })],
])("when %s, no neighbour moves", async (_, change) => {
  const project = await sandwiched();
  change(project);
  await project.build();
  expect(hooksOf(project).PreToolUse).toEqual([
    { hooks: [other("first")] },
    { hooks: [] },
    { hooks: [other("last")] },
  ]);
});

test("a moved source keeps its place", async () => {
  const project = await sandwiched("--stable-names");
  rmSync(project.path("src/guard.ts"));
  project.write({ "src/guards/guard.ts": guardSource() });
  expect((await project.build("--stable-names")).stdout).not.toContain("need review");
  expect(scripts(project)).toEqual([["first"], ["guard"], ["last"]]);
});

test("a build with another glob leaves ours alone", async () => {
  const project = await sandwiched();
  await project.build("-i", "src/stop.ts");
  expect(scripts(project)).toEqual([["first"], ["guard"], ["last"]]);
});

test.each([
  ["a lost manifest", (project) => rmSync(project.path(MANIFEST)), []],
  ["a change of flags", () => {}, ["--stable-names", "--worktrees", "--executable", "nodejs"]],
  [
    "a merge that kept both sides",
    (project) => append(project, hooksOf(project).PreToolUse[1]),
    [],
  ],
])("%s doubles nothing", async (_, change, flags) => {
  const project = await sandwiched();
  change(project);
  project.write({ "src/guard.ts": guardSource(undefined, "Changed.") });
  await project.build(...flags);
  expect(scripts(project)).toEqual([["first"], ["guard"], ["last"]]);
});

test("entries of @goodfoot/codex-hooks for the same sources are taken over, inside their shared group", async () => {
  const theirs = (name) =>
    other(`node "$(git rev-parse --show-toplevel)/.codex/${name}.0123abcd.mjs"`);
  const group = { matcher: "Bash", hooks: [theirs("a"), theirs("b"), theirs("unrelated")] };
  const project = await testProject({
    "src/a.ts": guardSource(),
    "src/b.ts": guardSource('{ matcher: "Edit" }'),
    ".codex/a.0123abcd.mjs": "theirs",
    [HOOKS]: JSON.stringify({ hooks: { PreToolUse: [group] } }),
  });
  await project.build();
  expect(scripts(project)).toEqual([["a", "exit", "unrelated"], ["b"]]);
  expect(hooksOf(project).PreToolUse[0].hooks[0].command).toContain("/.codex/bin/a.");
  expect(project.read(".codex/a.0123abcd.mjs")).toBe("theirs");
});

test("so are its entries with stable names, but not one that runs a hand-written script of the same name", async () => {
  const names = ["built", "ignored", "written"];
  const hooks = names.map((name) =>
    other(`node "$(git rev-parse --show-toplevel)/.codex/${name}.mjs"`),
  );
  const project = await testProject({
    ...Object.fromEntries(names.map((name) => [`src/${name}.ts`, guardSource()])),
    ".codex/built.mjs": PEER_BUNDLE_OUTLINE,
    ".codex/written.mjs": "var EXIT_CODES = {}; process.env.CODEX_HOOKS_LOG_FILE;",
    [HOOKS]: JSON.stringify({ hooks: { PreToolUse: [{ matcher: "Bash", hooks }] } }),
  });
  await project.build();
  expect(scripts(project)).toEqual([names, ["written"]]);
  const inBin = hooksOf(project).PreToolUse[0].hooks.map(({ command }) =>
    command.includes("/.codex/bin/"),
  );
  expect(inBin).toEqual([true, true, false]);
});

test("an unchanged build touches nothing, and --check tells stale from current", async () => {
  const project = await sandwiched();
  const before = snapshot(project.path());
  expect((await project.build()).stdout).toContain("up to date");
  await project.build("--check");
  expect(snapshot(project.path())).toEqual(before);
  project.write({ "src/guard.ts": guardSource(undefined, "Changed.") });
  const edited = snapshot(project.path());
  expect(await project.tryBuild("--check")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/stale.*hooks\.json/s),
  });
  expect(snapshot(project.path())).toEqual(edited);
});

test.each([true, false])(
  "a symlinked file stays a symlink (its target exists: %s)",
  async (exists) => {
    const project = await testProject({
      "src/guard.ts": guardSource(),
      ".codex/keep": "",
      ...(exists && { "shared.json": "{}" }),
    });
    symlinkSync("../shared.json", project.path(HOOKS));
    await project.build();
    expect(lstatSync(project.path(HOOKS)).isSymbolicLink()).toBe(true);
    expect(hooksOf(project, "shared.json").PreToolUse).toHaveLength(1);
  },
);

describe("pruning", () => {
  test("keeps a day's bundles, then the last three, and always all that is not ours", async () => {
    const project = await testProject({ ".codex/bin/guard.00000000.mjs": "mine" });
    const names = [];
    async function buildWithReason(reason) {
      project.write({ "src/guard.ts": guardSource(undefined, reason) });
      names.push(/guard\.\w{8}\.mjs/.exec((await project.build()).stdout)[0]);
    }
    for (const reason of ["1", "2", "3", "4"]) await buildWithReason(reason);
    expect(bundlesOf(project)).toEqual(["guard.00000000.mjs", ...names].sort());

    const twoDaysAgo = new Date(Date.now() - 48 * 60 * 60 * 1000);
    for (const name of names)
      utimesSync(project.path(`.codex/bin/${name}`), twoDaysAgo, twoDaysAgo);
    await buildWithReason("5");
    expect(bundlesOf(project)).toEqual(["guard.00000000.mjs", ...names.slice(2)].sort());
    expect(project.has(`.codex/bin/${names[0]}.map`)).toBe(false);
  });

  test("believes no path in a manifest", async () => {
    const project = await sandwiched("--stable-names");
    const bundle = project.read(".codex/bin/guard.mjs");
    project.write({
      "outside.mjs": bundle,
      "far/guard.mjs": bundle,
      ".codex/bin/mine.mjs": "mine",
    });
    const manifest = JSON.parse(project.read(MANIFEST));
    manifest.hooks[0].bundles.push(
      "../../outside.mjs",
      project.path("outside.mjs"),
      "mine.mjs",
      "..",
    );
    project.write({ [MANIFEST]: JSON.stringify(manifest) });
    await project.cli(["remove", "guard", "--purge"]);
    expect([project.has("outside.mjs"), ...bundlesOf(project)]).toEqual([
      true,
      "mine.mjs",
      "stop.mjs",
    ]);

    await project.build("--stable-names");
    rmSync(project.path(".codex/bin"), { recursive: true });
    symlinkSync("../far", project.path(".codex/bin"));
    expect((await project.cli(["remove", "--all", "--purge"])).status).toBe(0);
    expect(project.has("far/guard.mjs")).toBe(true);
  });
});

test("remove takes out any or all of ours, and keeps their bundles", async () => {
  const project = await sandwiched();
  expect((await project.cli(["remove"])).stderr).toMatch(/--all.*src\/guard\.ts/s);
  expect((await project.cli(["remove", "first"])).stderr).toMatch(/not one of our hooks/);
  await project.cli(["remove", "stop.ts"], { cwd: "src" });
  expect(Object.keys(hooksOf(project))).toEqual(["PreToolUse"]);
  await project.cli(["remove", "--all"]);
  expect(scripts(project)).toEqual([["first"], [], ["last"]]);
  expect(bundlesOf(project)).toHaveLength(2);
});
