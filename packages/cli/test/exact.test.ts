import { rmSync, symlinkSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ROOT } from "../../../tools/src/paths.js";
import {
  bundlesOf,
  callHook,
  commandOf,
  guardSource,
  hookSource,
  snapshot,
  testProject,
} from "./support.js";

/** Text that looks like something that esbuild prints, or that a compiler might search for. */
const AWKWARD_PIECES = [
  "\n// src/a.ts\n",
  "\n// ../node_modules/words/index.js\n",
  "\n// codex-kit:serve/0\n",
  "\n// require\n",
  "\n//# sourceMappingURL=a.mjs.map\n",
  "\n// Built by codex-kit. Edit the source and build again.\n",
  '\n  "node_modules/words/index.js"(exports) {\n',
  "__CODEX_KIT_SETTINGS__",
  "__codexKitRuntime.serve(1);",
  '__codexKitRuntime.take("@codex-kit/hooks@0.0.0/dist/index.mjs", "nothing")',
  "var __require = 1;",
  "/* @__PURE__ */",
  "__dirname",
  "</script>",
  "<<<<<<< HEAD\n",
  "$& $1 $$",
  "${x}",
  "`",
  "\\",
  '"',
  "'",
  "\n\n",
  "\t  ",
  "\0",
  "\u2028",
  "é😀",
];

const awkwardText = fc
  .array(fc.constantFrom(...AWKWARD_PIECES), { minLength: 1, maxLength: 6 })
  .map((pieces) => pieces.join(""));

const asTemplate = (text) => `\`${text.replace(/[\\`$]/g, "\\$&")}\``;
const asComment = (text) => `/*! ${text.replaceAll("*/", "")} */`;

test("awkward text in strings, templates, comments and imported files comes out of the running bundle unchanged", async () => {
  const texts = [...AWKWARD_PIECES, ...fc.sample(awkwardText, { seed: 12, numRuns: 30 })];
  const templates = `[${texts.map((text) => asComment(text) + asTemplate(text)).join(",\n")}]`;
  const prelude = `
    import json from "../data/texts.json";
    import fromModule from "../data/module";
    import fromPackage from "words";
    ${texts.map((_, index) => `import text${index} from "../data/${index}.md";`).join("\n")}
    const __codexKitRuntime = ${JSON.stringify(texts)};
    const found = {
      strings: __codexKitRuntime,
      templates: ${templates},
      files: [${texts.map((_, index) => `text${index}`)}],
      json, fromModule, fromPackage,
    };`;
  const project = await testProject({
    ...Object.fromEntries(texts.map((text, index) => [`data/${index}.md`, text])),
    "data/texts.json": JSON.stringify(texts),
    "data/module.ts": `export default ${templates};`,
    "node_modules/words/package.json": '{ "name": "words" }',
    "node_modules/words/index.js": `require("node:path"); module.exports = ${templates};`,
    "src/a.ts": hookSource(
      "PreToolUse",
      "{}",
      "() => hooks.preToolUseOutput({ systemMessage: JSON.stringify(found) })",
      prelude,
    ),
  });
  await project.build();

  const { stdout } = await callHook(project, commandOf(project));
  expect(JSON.parse(JSON.parse(stdout).systemMessage)).toEqual({
    strings: texts,
    templates: texts,
    files: texts,
    json: texts,
    fromModule: texts,
    fromPackage: texts,
  });
  const bundle = project.read(`.codex/bin/${bundlesOf(project)[0]}`);
  expect(bundle).toContain(asComment("__CODEX_KIT_SETTINGS__"));
});

test("a checkout gives the same output wherever it lies, and from whichever folder it is built", async () => {
  const files = {
    "hooks/package.json": "{}",
    "shared/index.cjs": "module.exports = /denied/;",
    "hooks/src/guard.ts": `import word from "../../shared/index.cjs";
      import { forbid, guard, recommended } from "@codex-kit/guards";
      export default guard([...recommended(), forbid(word.source)]);`,
  };
  const here = await testProject(files);
  const there = await testProject(files, { projectName: 'deep/Dropbox (Work)/"zq" é' });
  await here.build("-i", "hooks/src/*.ts");
  await there.cli(["-i", "*.ts", "-o", "../../.codex/hooks.json"], { cwd: "hooks/src" });

  const [bundle] = bundlesOf(here);
  for (const name of ["hooks.json", "hooks.codex-kit.json", `bin/${bundle}`, `bin/${bundle}.map`]) {
    expect(there.read(`.codex/${name}`), name).toBe(here.read(`.codex/${name}`));
  }
});

test("a stack names the author's line in each of their files, below a header that defines require", async () => {
  const project = await testProject({
    "lib/fail.cjs":
      'require("node:os");\n\nmodule.exports = () => {\n  throw new Error("boom");\n};',
    "src/a.ts": hookSource(
      "PreToolUse",
      "{}",
      "() => {\nfail();\n}",
      'import fail from "../lib/fail.cjs";',
    ),
  });
  await project.build();
  const { stderr } = await callHook(project, commandOf(project));
  expect(stderr).toMatch(/boom\n.*project\/lib\/fail\.cjs:4:9.*\n.*project\/src\/a\.ts:4:1/);
});

test("CRLF from git, in an imported text or in the output, does not make --check stale", async () => {
  const project = await testProject({
    "note.md": "one\ntwo\n",
    "src/a.ts": hookSource(
      "Stop",
      "{}",
      "() => void console.log(note)",
      'import note from "../note.md";',
    ),
  });
  await project.build("--stable-names");
  const outputs = ["hooks.json", "hooks.codex-kit.json", "bin/a.mjs", "bin/a.mjs.map"];
  for (const path of ["note.md", "src/a.ts", ...outputs.map((name) => `.codex/${name}`)]) {
    project.write({ [path]: project.read(path).replaceAll("\n", "\r\n") });
  }
  expect((await project.build("--stable-names", "--check")).stdout).toContain("up to date");
});

test("a file that we did not write is never overwritten, whatever words it holds", async () => {
  const project = await testProject({ "src/guard.ts": guardSource() });
  for (const [name, text] of [
    ["guard.mjs", "// Reads CODEX_HOOKS_LOG_FILE.\nconst EXIT_CODES = {};\n"],
    [
      "guard.mjs",
      "// Built by codex-kit. Edit the source and build again.\nconsole.log('mine');\n",
    ],
    ["guard.mjs.map", '{ "version": 3, "sources": ["mine.ts"] }'],
  ]) {
    rmSync(project.path(".codex"), { recursive: true, force: true });
    project.write({ [`.codex/bin/${name}`]: text });
    const before = snapshot(project.path());
    expect((await project.tryBuild("--stable-names")).stderr).toContain(
      `${name} exists and is not`,
    );
    expect(snapshot(project.path())).toEqual(before);
  }
});

test("a project with its own install builds the same inside a repository that uses Plug'n'Play", async () => {
  const project = await testProject({
    "h/package.json": '{ "name": "h", "type": "module" }',
    "h/tsconfig.json": '{ "compilerOptions": { "paths": { "~/*": ["./lib/*"] } } }',
    "h/lib/own.ts": 'export const own = "own";',
    "h/node_modules/dep/package.json": '{ "name": "dep", "version": "1.0.0" }',
    "h/node_modules/dep/index.js": 'exports.dep = "dep";',
    "h/guard.ts": `import { dep } from "dep"; import { own } from "~/own"; console.log(dep, own);
      ${guardSource()}`,
  });
  symlinkSync(`${ROOT}node_modules/@codex-kit`, project.path("h/node_modules/@codex-kit"));
  const flags = ["-i", "h/guard.ts", "-o", ".codex/hooks.json"];
  expect(await project.cli(flags)).toMatchObject({ status: 0 });

  // This is the least that esbuild reads as a manifest, for a repository with no dependencies.
  const repository = { packageLocation: "./", packageDependencies: [], linkType: "SOFT" };
  const manifest = { packageRegistryData: [["team", [["workspace:.", repository]]]] };
  project.write({ ".pnp.cjs": `hydrateRuntimeState(JSON.parse('${JSON.stringify(manifest)}'));` });
  expect(await project.cli([...flags, "--check"])).toMatchObject({ status: 0 });
});
