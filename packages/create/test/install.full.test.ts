import { chmodSync, rmSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { codexBinary, NEWEST } from "../../../tools/src/codex.js";
import { CLI, ROOT } from "../../../tools/src/paths.js";
import { hookSource, testProject } from "../../../tools/src/test-support.js";
import { BIN, createIn, PACKS } from "./create.js";

// The compiler and the bundles are real. The package manager is a stand-in that links this
// checkout's packages, and fails while the file `fail` names its step. tools/e2e has the real ones.
const STAND_IN = `#!/bin/sh
here=$(dirname "$0")
echo "$1 $2" >> "$here/calls"
grep -qsx -e "$1" -e "$2" "$here/fail" && exit 7
[ "$1" = install ] && exec ln -sfn ${ROOT}node_modules node_modules
script=$(node -p "require('./package.json').scripts['$2']")
eval "node ${CLI} \${script#* }"
`;

async function repository(files = {}, options = {}) {
  const project = await testProject({ ...PACKS, "../bin/npm": STAND_IN, ...files }, options);
  chmodSync(project.path("../bin/npm"), 0o755);
  symlinkSync(process.execPath, project.path("../bin/node"));
  const env = { PATH: `${project.path("../bin")}:/usr/bin:/bin` };
  const install = (...flags) => createIn(project, ["h", "--yes", "--install", ...flags], { env });
  const calls = () => project.read("../bin/calls").trim().split("\n");
  return { project, env, install, calls };
}

test("it says which step failed, and the same command goes on from there", async () => {
  const { project, install, calls } = await repository({ "../bin/fail": "install" });
  expect(await install()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^The install step failed: `npm install.*` exited with code 7/),
  });

  project.write({ "../bin/fail": "build", "h/README.md": "Edited." });
  expect((await install()).stderr).toMatch(/^The build step failed/);
  expect((await install("--hooks", "Stop")).stderr).toContain("other choices (events: PreToolUse)");

  rmSync(project.path("../bin/fail"));
  const guard = project.read("h/src/pre-tool-use.ts");
  project.write({ "h/src/pre-tool-use.ts": hookSource("PreToolUse") });
  expect((await install()).stderr).toMatch(/^The demonstration step failed: .* did not deny/);
  project.write({
    "h/src/pre-tool-use.ts": hookSource(
      "PreToolUse",
      '{ unexpectedError: "block" }',
      "() => { throw new Error('Broken.'); }",
    ),
  });
  expect((await install()).stderr).toMatch(/^The demonstration step failed: .* did not allow/);

  project.write({ "h/src/pre-tool-use.ts": guard });
  const { status, stdout } = await install();
  expect(stdout).toMatch(/denied +git push --force\n.*allowed +git status\n/s);
  expect(stdout).toMatch(/Codex is not on PATH.*\n {2}cd h\n {2}npm run trust/);
  expect([status, project.read("h/README.md")]).toEqual([0, "Edited."]);
  expect(calls().filter((call) => call.startsWith("install"))).toHaveLength(2);
  expect(project.has("../home/.codex/codex-kit/decisions")).toBe(false);
  expect((await install()).stderr).toContain("is not empty");
});

test("a package manager that is missing is named, and no other is used", async () => {
  const { project, install } = await repository({ "bun.lock": "" });
  expect((await install()).stderr).toContain("this project uses bun, which is not on PATH");
  expect(project.has("../bin/calls")).toBe(false);
});

test.each([
  [["--hooks", "PermissionRequest", "--target", "user"], /denied +sudo ls/],
  [["--hooks", "UserPromptSubmit", "--target", "plugin"], /denied +Log in.*codex plugin add h@h/s],
  [["--hooks", "PostCompact"], /no deny to show.*git ignores \.codex\/hooks\.json/s],
])("with %j it shows what it can", async (flags, shown) => {
  const { install } = await repository({ ".gitignore": ".codex/\n" });
  expect(await install(...flags)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(shown),
  });
});

test.each(["project", "user"])("for the %s target, links on the way do no harm", async (target) => {
  const { project, env } = await repository({ "deep/er/keep": "", "../dot/files/codex/keep": "" });
  symlinkSync("deep/er", project.path("link"));
  symlinkSync("dot/files/codex", project.path("../linked-home"));
  const options = { env: { ...env, CODEX_HOME: project.path("../linked-home") } };
  const { output } = await createIn(project, ["link/h", "--install", "--target", target], options);
  expect(output).toMatch(/allowed +git status/);
  expect(project.has(".codex/hooks.json")).toBe(target === "project");
});

async function withCodex() {
  const made = await repository({}, { version: NEWEST });
  const env = { PATH: `${made.env.PATH}:${dirname(codexBinary(NEWEST))}` };
  const isTrusted = () => made.project.read("../home/.codex/config.toml").includes("trusted_hash");
  return { ...made, env, isTrusted };
}

function onTerminal(project, typing, env) {
  const LINE = `node ${BIN} h --yes --install --from ../packs`;
  return project.run("sh", ["-c", `(${typing}) | script -qefc "$LINE" ../screen`], {
    env: { ...env, LINE },
  });
}

test.each(["y", "n"])(
  "on a terminal it asks for trust despite --yes, and the user says %s",
  async (key) => {
    const { project, env, isTrusted } = await withCodex();
    const typing = `until grep -qs 'y/N\\|step failed' ../screen; do sleep 0.1; done; echo ${key}; sleep 1`;
    const { status, stdout } = await onTerminal(project, typing, env);
    expect([status, isTrusted()]).toEqual([0, key === "y"]);
    expect(stdout.includes("One step remains")).toBe(key === "n");
  },
);

test("in CI it only prints the step, even on a terminal", async () => {
  const { project, env, isTrusted, calls } = await withCodex();
  const { stdout } = await onTerminal(project, "echo y", { ...env, CI: "true" });
  expect(stdout).toContain("One step remains");
  expect([isTrusted(), calls().at(-1)]).toEqual([false, "run build"]);
});
