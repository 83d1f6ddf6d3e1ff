import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkNodeOnPath } from "../src/commands/doctor/login-shell.js";
import { codesIn, guardSource, other, snapshot, testProject } from "./support.js";

// These are the checks that need no Codex. The rest are in tools/e2e.
async function findings(project) {
  const { status, stdout } = await project.cli(["doctor", "--json", "--codex", "./none"]);
  const [unavailable, ...rest] = JSON.parse(stdout).findings;
  expect(unavailable).toMatchObject({
    code: "codex-unavailable",
    consequence: expect.stringContaining("Not checked"),
  });
  // Whether Node came from a version manager depends on the machine.
  const codes = rest.map(({ code }) => code).filter((code) => code !== "node-from-version-manager");
  return [status, ...codes];
}

const withHook = (handler, group = {}, event = "PreToolUse") =>
  JSON.stringify({ hooks: { [event]: [{ ...group, hooks: [handler] }] } });

test.each([
  [withHook(other("true"), { matcher: null }), [0]],
  [withHook(other('A=b node "$UNKNOWN/x.js"')), [1, "unset-variable"]],
  [withHook(other("true"), { matcher: "shell" }), [1, "matcher-never-matches"]],
  [withHook(other("true"), { matcher: "(?=x)" }), [1, "invalid-matcher"]],
  [withHook(other("true"), {}, "pre_tool_use"), [1, "unknown-event"]],
  [withHook({ ...other("true"), timeout: 1.5 }), [1, "file-dropped"]],
  [`\uFEFF${withHook(other("true"))}`, [1, "file-dropped"]],
  ["{", [1, "file-dropped"]],
  [withHook(other('node "$(git rev-parse --show-toplevel)/gone.mjs"')), [1, "missing-script"]],
  [withHook(other("~/gone.sh")), [1, "missing-script"]],
  [withHook(other("./plain.txt")), [1, "missing-program"]],
  [withHook(other("no-such-program plain.txt")), [1, "missing-program"]],
])("%s", async (text, expected) => {
  expect(await findings(await testProject({ ".codex/hooks.json": text, "plain.txt": "" }))).toEqual(
    expected,
  );
});

test("reads the user's hooks, and those inside config.toml", async () => {
  const toml =
    '[[hooks.PreToolUse]]\nmatcher = "bash"\nhooks = [{ type = "command", command = "true" }]';
  const project = await testProject({
    ".codex/config.toml": toml,
    "../home/.codex/hooks.json": withHook(other("./gone")),
  });
  expect(await findings(project)).toEqual([1, "missing-script", "matcher-never-matches"]);
});

test("finds stale and ignored bundles, evaluates no source and changes nothing", async () => {
  const project = await testProject(
    { "src/guard.ts": `import "../lib";\n${guardSource()}`, "lib.ts": "globalThis.a = 1;\n" },
    { projectName: 'it\'s $a "b"' },
  );
  await project.build("--stable-names");
  project.write({ "lib.ts": "\uFEFFglobalThis.a = 1;\r\n", ".gitignore": "bin/" });
  expect(await findings(project)).toEqual([0, "ignored-bundle"]);

  project.write({ "lib.ts": 'require("fs").writeFileSync("evaluated", "");', ".gitignore": "" });
  const before = snapshot(project.sandbox.root);
  expect(await findings(project)).toEqual([1, "stale-bundle"]);
  expect(snapshot(project.sandbox.root)).toEqual(before);

  project.write({ "lib.ts": "globalThis.a = 1;\n", ".codex/bin/guard.mjs": "// swapped" });
  expect(await findings(project)).toEqual([1, "stale-bundle"]);
  rmSync(project.path(".codex/bin"), { recursive: true });
  expect(await findings(project)).toEqual([1, "missing-script"]);
});

test.each(["before", "after"])(
  "a ~/.codex that became a link %s the build is sound",
  async (when) => {
    const project = await testProject({ "../home/hooks/guard.ts": guardSource() });
    function linkIntoDotfiles() {
      mkdirSync(project.path("../dotfiles/deep"), { recursive: true });
      renameSync(project.sandbox.codexHome, project.path("../dotfiles/deep/codex"));
      symlinkSync(project.path("../dotfiles/deep/codex"), project.sandbox.codexHome);
    }
    if (when === "before") linkIntoDotfiles();
    const flags = ["-i", "hooks/guard.ts", "-o", ".codex/hooks.json"];
    expect((await project.cli(flags, { cwd: "../home" })).status).toBe(0);
    if (when === "after") linkIntoDotfiles();
    expect(await findings(project)).toEqual([0]);
  },
);

test("warns if every node on PATH comes from a version manager", async () => {
  const project = await testProject();
  const [managed, system] = [".nvm/versions/node/v22.0.0/bin", "usr/bin"].map((name) => {
    mkdirSync(project.path(name), { recursive: true });
    symlinkSync(process.execPath, project.path(`${name}/node`));
    return project.path(name);
  });
  onTestFinished(() => vi.unstubAllEnvs());
  function codesWith(inherited, afterStartUp = inherited) {
    vi.stubEnv("PATH", inherited);
    return checkNodeOnPath({ variables: { PATH: afterStartUp } }).map(({ code }) => code);
  }
  expect(codesWith(managed)).toEqual(["node-from-version-manager"]);
  expect(codesWith(`${managed}:${system}`)).toEqual([]);
  expect(codesWith(project.path(), managed)).toEqual([]);
});

test("memory does not grow with the number of regex matchers", async () => {
  const module = new URL("../dist/diagnostics/check-matcher.js", import.meta.url);
  // WebAssembly memory counts as external. One engine would keep 100 MB for these regexes.
  const script = `const { checkMatcher } = await import("${module}");
    for (let n = 0; n < 200; n++) await checkMatcher("PreToolUse", "^mcp__" + n + "__\\\\w+$", "");
    gc();
    gc();
    console.log(process.memoryUsage().external);`;
  const project = await testProject();
  const { output } = await project.run("node", [
    "--expose-gc",
    "--input-type=module",
    "-e",
    script,
  ]);
  expect(Number(output)).toBeLessThan(40_000_000);
});

test("--require fails where Codex cannot confirm the hook", async () => {
  const command = 'sh "$(git rev-parse --show-toplevel)/guard.sh"';
  const project = await testProject({
    ".codex/hooks.json": withHook(other(command)),
    "guard.sh": "",
  });
  const flags = ["--codex", "./none", "--require", "guard", "--require", "guar"];
  const { status, stdout } = await project.cli(["doctor", ...flags]);
  expect([status, ...codesIn(stdout)]).toEqual([
    1,
    "codex-unavailable",
    "required-hook-not-running",
    "required-hook-missing",
  ]);
});

test("--require guard finds a guard() whatever its source is called", async () => {
  const project = await testProject({
    "src/policy.ts":
      'import { guard } from "@codex-kit/guards";\nexport default guard([{ id: "a", check() {} }]);',
  });
  await project.cli(["build", "-i", "src/policy.ts", "-o", ".codex/hooks.json"]);
  const { stdout } = await project.cli(["doctor", "--codex", "./none", "--require", "guard"]);
  const required = codesIn(stdout).filter((code) => code.startsWith("required"));
  expect(required).toEqual(Array(3).fill("required-hook-not-running"));
});

test("doctor shows the version that --version prints", async () => {
  const project = await testProject();
  const version = (await project.cli(["--version"])).stdout.trim();
  expect(version).toMatch(/^\d+\.\d+\.\d+$/);
  const flags = ["doctor", "--codex", "./none"];
  expect((await project.cli(flags)).stdout).toContain(`codex-kit ${version} without Codex, in `);
  expect(JSON.parse((await project.cli([...flags, "--json"])).stdout).version).toBe(version);
});
