import { cpSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../../tools/src/paths.js";
import {
  bundlesOf,
  callHook,
  codesIn,
  commandOf,
  guardSource,
  hookSource,
  hooksOf,
  snapshot,
  testProject,
} from "./support.js";

describe("modes", () => {
  test.each([
    [
      ["-o", ".codex/hooks.json"],
      /^node "\$\(git rev-parse --show-toplevel\)\/\.codex\/bin\/guard\.[\da-f]{8}\.mjs"$/,
    ],
    [
      ["-o", ".codex/hooks.json", "--stable-names", "--executable", "node --no-warnings"],
      /^node --no-warnings ".*\/bin\/guard\.mjs"$/,
    ],
    [["-o", "out/hooks.json"], /^node "\/.*\/project\/out\/guard\.[\da-f]{8}\.mjs"$/],
    [
      ["-o", "new/hooks/hooks.json", "--plugin-root"],
      /^node "\$\{PLUGIN_ROOT\}\/hooks\/guard\.mjs"$/,
    ],
    [["-o", "marked/hooks/hooks.json"], /^node "\$\{PLUGIN_ROOT\}\/hooks\/guard\.mjs"$/],
    [
      ["-o", "marked/hooks/hooks.json", "--no-stable-names"],
      /^node "\$\{PLUGIN_ROOT\}\/hooks\/guard\.[\da-f]{8}\.mjs"$/,
    ],
  ])("%j", async (flags, command) => {
    const project = await testProject({
      "src/guard.ts": guardSource(),
      "marked/.codex-plugin/plugin.json": "{}",
    });
    const { stdout } = await project.build(...flags);
    expect(hooksOf(project, flags[1])).toEqual({
      PreToolUse: [
        { matcher: "Bash", hooks: [{ type: "command", command: expect.stringMatching(command) }] },
      ],
    });
    expect(stdout).toMatch(/PreToolUse +Bash +src\/guard\.ts +\S+\.mjs +\d+\.\d kB/);
    expect(project.read("marked/.codex-plugin/plugin.json")).toBe("{}");
  });
});

test("config is learnt by evaluation, from TypeScript and JavaScript", async () => {
  const project = await testProject({
    "src/a.ts": `import { postToolUseHook } from "@codex-kit/hooks"; import { base } from "../lib/base";
      const h = postToolUseHook({ ...base, timeout: 1000 + 1, additionalContextLimit: 10, async: true }, () => {}); export { h as default };`,
    "lib/base.ts":
      'export const base = { matcher: ["Bash", "Edit"].join("|"), statusMessage: "Looking" };',
    "src/b.cjs": 'module.exports = require("@codex-kit/hooks").stopHook({}, () => {});',
    "src/helper.js": "export const x = 1;",
    "src/types.d.ts": "declare const x: 1;",
  });
  const { stderr } = await project.build("-i", "src/*.{ts,js,cjs}");
  expect(hooksOf(project)).toMatchObject({
    PostToolUse: [
      {
        matcher: "Bash|Edit",
        hooks: [{ timeout: 2, statusMessage: "Looking", additionalContextLimit: 10, async: true }],
      },
    ],
    Stop: [{ hooks: [{ type: "command" }] }],
  });
  expect(codesIn(stderr)).toEqual(["needs-newer-codex", "no-hook"]);
  expect(stderr).toContain("src/helper.js");
});

describe("a bundle", () => {
  const dependency = {
    "package.json": '{ "name": "words" }',
    "index.js":
      'module.exports = require("path").basename(require("./more.js")) + typeof __dirname;',
    "more.js": 'module.exports = "/from/words:";',
  };
  const under = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
  const app = {
    "package.json": '{ "name": "app" }',
    "index.ts": 'export default "!";',
    "src/note.md": "note",
    "src/list.txt": "list",
    "src/guard.ts": hookSource(
      "PreToolUse",
      "{}",
      "() => { throw new hooks.BlockError([words, note, list, mark].join()); }",
      'import words from "words"; import note from "./note.md"; import list from "./list.txt"; import mark from "../index";',
    ),
  };

  test.each([
    ["a package of ours that it lacks", "app/src/names.ts"],
    ["an import from a folder with no packages", "common/names.ts"],
  ])("of a project that has installed hooks gets the compiler's copy for %s", async (_, path) => {
    const prelude = `import { HOOK_EVENT_NAMES } from "../../${path}";`;
    const project = await testProject({
      [path]: 'export { HOOK_EVENT_NAMES } from "@codex-kit/protocol";',
      "app/src/stop.ts": hookSource(
        "Stop",
        "{ statusMessage: HOOK_EVENT_NAMES.join() }",
        "() => {}",
        prelude,
      ),
    });
    mkdirSync(project.path("app/node_modules/@codex-kit"), { recursive: true });
    symlinkSync(`${ROOT}packages/hooks`, project.path("app/node_modules/@codex-kit/hooks"));
    expect(await project.cli(["-i", "src/*.ts", "-o", "hooks.json"], { cwd: "app" })).toMatchObject(
      { status: 0 },
    );
    expect(hooksOf(project, "app/hooks.json").Stop[0].hooks[0].statusMessage).toContain(
      "PreToolUse",
    );
  });

  test("stands alone, and has the same bytes in any folder however packages are hoisted or linked", async () => {
    const project = await testProject({
      ...under("one", app),
      ...under("one/node_modules/words", dependency),
      ...under("deep/two é", app),
      ...under("deep/node_modules/words", dependency),
      ...under("three", app),
      ...under("elsewhere/checkout-2", dependency),
    });
    mkdirSync(project.path("three/node_modules/@codex-kit"), { recursive: true });
    symlinkSync(project.path("elsewhere/checkout-2"), project.path("three/node_modules/words"));
    for (const name of ["@exodus", "acorn", "fzstd", "unbash"]) {
      symlinkSync(`${ROOT}node_modules/${name}`, project.path(`three/node_modules/${name}`));
    }
    for (const name of ["analysis", "hooks", "protocol"]) {
      for (const part of ["dist", "package.json"])
        cpSync(
          `${ROOT}packages/${name}/${part}`,
          project.path(`three/node_modules/@codex-kit/${name}/${part}`),
          {
            recursive: true,
          },
        );
    }
    const built = [];
    for (const cwd of ["one", "deep/two é", "three"]) {
      await project.cli(["-i", "src/*.ts", "-o", ".codex/hooks.json", "--loader", ".txt=text"], {
        cwd,
      });
      const [name] = bundlesOf(project, `${cwd}/.codex/bin`);
      built.push([
        name,
        project.read(`${cwd}/.codex/bin/${name}`),
        JSON.parse(project.read(`${cwd}/.codex/bin/${name}.map`)).sources,
      ]);
    }
    expect(built[0][1]).toContain('module.exports = "/from/words:";');
    expect(built[1]).toEqual(built[0]);
    expect(built[2]).toEqual(built[0]);
    rmSync(project.path("one/node_modules"), { recursive: true });
    expect(await callHook(project, commandOf(project, "one/.codex/hooks.json"))).toMatchObject({
      status: 2,
      stderr: "words:string,note,list,!",
    });
  });

  test("is the same whatever else is built with it, and however its source is saved", async () => {
    const project = await testProject({ "src/guard.ts": guardSource() });
    await project.build();
    project.write({
      "src/a.ts": hookSource("Stop"),
      "src/guard.ts": `\uFEFF${guardSource().replaceAll("\n", "\r\n")}`,
    });
    await project.build();
    expect(bundlesOf(project).filter((name) => name.startsWith("guard"))).toHaveLength(1);
  });

  test("of a simple guard is at most 56 kB, holds no TypeBox, parser or pinning, and keeps the author's code as written", async () => {
    const project = await testProject({
      "src/guard.ts": guardSource(),
    });
    await project.build("--stable-names");
    const code = project.read(".codex/bin/guard.mjs");
    // 20 kB of it is the masker, without which a deny would put secrets into the decision log.
    expect(Buffer.byteLength(code)).toBeLessThanOrEqual(56_000);
    expect(code).not.toContain("codex-kit/pinned");
    expect(code + project.read(".codex/bin/guard.mjs.map")).not.toMatch(/typebox|unbash/i);
    expect(code).toContain('(input) => input.tool_input.command.includes("denied")');
  });

  test("names the author's file and line in a stack, from a map that --no-sourcemap leaves out", async () => {
    const project = await testProject({
      "src/my #1.ts": hookSource("PreToolUse", "{}", '() => {\n\nthrow new Error("boom"); }'),
    });
    await project.build("--stable-names");
    expect((await callHook(project, commandOf(project))).stderr).toMatch(
      /boom\n.*project\/src\/my%20%231\.ts:5:/,
    );
    await project.build("--stable-names", "--no-sourcemap");
    expect(project.has(".codex/bin/my #1.mjs.map")).toBe(false);
    expect(await callHook(project, commandOf(project))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("boom"),
    });
  });

  test("drains stdin past 64 MiB, and follows its policy", async () => {
    const project = await testProject({
      "src/guard.ts": guardSource('{ unexpectedError: "block" }'),
    });
    await project.build();
    const { stdout, stderr } = await project.run("sh", [
      "-c",
      `{ head -c 70000000 /dev/zero; echo "wrote $?" >&2; } | { ${commandOf(project)}; }`,
    ]);
    expect(stdout).toMatch(/"deny".*failed \(read\).*64 MiB/);
    expect(stderr).toContain("wrote 0");
  });

  test("keeps its answer clean under a Node parent, which gives it sockets", async () => {
    const project = await testProject({
      "src/guard.ts": `console.log("noise");\n${guardSource()}`,
    });
    await project.build();
    const { stdout, stderr } = await callHook(project, commandOf(project));
    expect([JSON.parse(stdout).hookSpecificOutput.permissionDecision, stderr]).toEqual([
      "deny",
      "noise\n",
    ]);
  });
});

describe("a build that fails says why, and changes nothing", () => {
  const stop = (prelude) => hookSource("Stop", "{}", "() => {}", prelude);
  test.each([
    ["no match", {}, /No file matches none\/\*/, ["-i", "none/*"]],
    [
      "no hook",
      { "lib/a.ts": "export default 1;" },
      /No hook was found in lib\/a\.ts/,
      ["-i", "lib/*"],
    ],
    ["a syntax error", { "src/bad.ts": "\nconst = 1;" }, /^src\/bad\.ts:2:7: /],
    [
      "a missing import",
      { "src/bad.ts": 'import "nowhere";' },
      /^src\/bad\.ts:1:8: Could not resolve/,
    ],
    [
      "a throw at import",
      { "src/bad.ts": stop('throw new Error("boom");') },
      /^src\/bad\.ts:2: .*boom\n$/,
    ],
    [
      "an exit at import",
      { "src/bad.ts": stop("process.exit(0);") },
      /^src\/bad\.ts: .*ends the process/,
    ],
    [
      "an endless await",
      { "src/bad.ts": stop("await new Promise(() => {});") },
      /^src\/bad\.ts: .*never settles/,
    ],
    ["a spin at import", { "src/bad.ts": stop("for (;;);") }, /^src\/bad\.ts: .*hangs/],
    ["one name twice", { "src/more/Guard.js": stop("") }, /guard\.ts and .*Guard\.js would both/],
    [
      "a file in the way",
      { "src/b.ts": stop(""), ".codex/bin/b.mjs": "mine" },
      /b\.mjs exists and is not/,
      ["--stable-names"],
    ],
    [
      "invalid JSON",
      { ".codex/hooks.json": '{\n"hooks": {},\n}' },
      /hooks\.json:3: it is not valid JSON/,
    ],
    [
      "a key twice",
      { ".codex/hooks.json": '{"hooks": {"Stop": [],\n"Stop": []}}' },
      /hooks\.json:2: the key "Stop" appears twice/,
    ],
    ["Latin-1", { ".codex/hooks.json": Buffer.from('{"description":"é"}', "latin1") }, /not UTF-8/],
    ["deep nesting", { ".codex/hooks.json": "[".repeat(100_000) }, /limit of 128 levels/],
    ["a newer manifest", { ".codex/hooks.codex-kit.json": '{"version":2}' }, /needs a newer/],
    ["an unknown flag", {}, /Unknown argument/, ["--stable"]],
    ["an unknown loader", {}, /--loader takes/, ["--loader", ".x=nope"]],
  ])("%s", async (_, files, message, flags = []) => {
    const project = await testProject({ "src/guard.ts": guardSource(), ...files });
    const before = snapshot(project.path());
    const { status, stderr } = await project.tryBuild(...flags);
    expect(stderr).toMatch(message);
    expect(status).not.toBe(0);
    expect(snapshot(project.path())).toEqual(before);
  });
});

test.each([
  ["-h", /codex-kit doctor/],
  ["-v", /^\d+\.\d+\.\d+\n$/],
])("%s", async (flag, output) => {
  expect(await (await testProject()).cli([flag])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(output),
  });
});
