// Each error that doctor reports is shown here to be a guard that real Codex goes on without.
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { userInfo } from "node:os";
import { shell } from "@codex-kit/testing";
import { CODEX_VERSIONS, codexBinary, NEWEST, OLDEST } from "@codex-kit/tools/codex";
import { guardSource, testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";
import { commit, doctor, hasNamespaces, launch, outcomeOfTurn } from "./run-doctor.js";

const HOOKS = ".codex/hooks.json";
const CONFIG = "../home/.codex/config.toml";
const ROOT = "$(git rev-parse --show-toplevel)";
const GUARD = `sh "${ROOT}/guard.sh"`;
const FAIL_CLOSED = '{ matcher: "Bash", unexpectedError: "block" }';
const DENY = {
  hookEventName: "PreToolUse",
  permissionDecision: "deny",
  permissionDecisionReason: "No.",
};
const GUARD_SCRIPT = `if grep -q denied; then echo '${JSON.stringify({ hookSpecificOutput: DENY })}'; fi`;

function hooksFile(handlers, otherEvents = {}) {
  const hooks = handlers.map((handler) => ({ type: "command", ...handler }));
  return JSON.stringify({ hooks: { PreToolUse: [{ matcher: "Bash", hooks }], ...otherEvents } });
}

/** A project with trusted hooks. By default it has one sound guard, which another tool wrote. */
async function guardedProject(version, handlers = [{ command: GUARD }]) {
  const files = { "guard.sh": GUARD_SCRIPT, [HOOKS]: hooksFile(handlers) };
  const project = await testProject(files, { version });
  await project.trust();
  return project;
}

/** Has the model try a command that the guard denies, and one that shows that the turn ran. */
async function isGuarded(project, { flags = [], codex = project.codex, ...options } = {}) {
  const [denied, allowed] = ["denied", "allowed"].map((name) => `${options.cwd ?? "."}/${name}`);
  for (const name of [denied, allowed]) rmSync(project.path(name), { force: true });
  const steps = ["touch denied", "touch allowed"].map((line) => shell(line, { login: false }));
  project.sandbox.model.play(steps);
  const exec = [codex, "exec", ...flags, "--json", "--sandbox", "danger-full-access", "go"];
  const { output } = await launch(project, exec, options);
  expect(project.has(allowed), output).toBe(true);
  return !project.has(denied);
}

/** Expects these findings, and that the guard holds only when there are none. */
async function expectFindings(project, codes, options = {}) {
  const report = await doctor(project, options);
  expect([report.status, report.codes]).toEqual([codes.length > 0 ? 1 : 0, codes]);
  expect(await isGuarded(project, options)).toBe(codes.length === 0);
  return report.findings;
}

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  test("a sound guard has no finding, and fails once git refuses the checkout", async () => {
    const project = await guardedProject(version);
    await expectFindings(project, []);
    const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" };
    // dash exits with 2 for a missing script, which would be a block.
    project.write({ [HOOKS]: hooksFile([{ command: `ba${GUARD}` }]) });
    await project.trust();
    const [{ fix }] = await expectFindings(project, ["git-refuses"], { env });
    await project.run("sh", ["-c", /`(.*)`/.exec(fix)[1]]);
    await expectFindings(project, [], { env });
  });

  test("a variable that only another agent sets, and a script that is missing", async () => {
    const project = await guardedProject(version, [
      { command: 'bash "$CLAUDE_PROJECT_DIR/guard.sh"' },
    ]);
    await expectFindings(project, ["unset-variable"]);
    await expectFindings(project, [], { env: { CLAUDE_PROJECT_DIR: project.path() } });
    await expectFindings(project, ["missing-script"], {
      env: { CLAUDE_PROJECT_DIR: project.path("gone") },
    });
  });

  test("a bundle that was emptied, with or without its manifest", async () => {
    const project = await testProject({ "src/guard.ts": guardSource() }, { version });
    await project.build("--stable-names");
    await project.trust();
    project.write({ ".codex/bin/guard.mjs": "" });
    await expectFindings(project, ["stale-bundle", "empty-bundle"]);

    const hooksPath = "../home/.codex/hooks.json";
    await project.cli(["remove", "--all"]);
    project.write({ "src/guard.ts": guardSource(FAIL_CLOSED) });
    await project.build("-o", hooksPath);
    await project.trust();
    project.write({ "../home/.codex/bin/guard.mjs": "" });
    rmSync(project.path("../home/.codex/hooks.codex-kit.json"));
    const { codes } = await doctor(project, { flags: ["--probe", "--require", "guard"] });
    expect(codes).toEqual(["empty-bundle", "required-hook-not-running"]);
    for (const name of ["denied", "allowed"]) rmSync(project.path(name));
    expect(await outcomeOfTurn(project)).toBe("all denied");
  });

  test("a matcher that was edited after the build", async () => {
    const project = await testProject({ "src/guard.ts": guardSource(FAIL_CLOSED) }, { version });
    await project.build();
    project.write({ [HOOKS]: project.read(HOOKS).replace('"Bash"', '"apply_patch"') });
    await project.trust();
    await expectFindings(project, ["stale-bundle"]);
  });

  test("a linked worktree whose branch has no .codex folder", async () => {
    const project = await testProject({ "src/guard.ts": guardSource(FAIL_CLOSED) }, { version });
    commit(project);
    project.git("worktree", "add", "../linked");
    await project.build("--worktrees");
    await project.trust();
    const options = { cwd: "../linked" };
    const [finding] = await expectFindings(project, ["hook-not-loaded"], options);
    expect(finding.fix).toBe("Run `mkdir -p .codex`.");
    mkdirSync(project.path("../linked/.codex"));
    await expectFindings(project, [], options);
  });

  test("a relative script is a warning, and fails from a sub-folder", async () => {
    const project = await guardedProject(version, [{ command: "bash guard.sh" }]);
    project.write({ "sub/file": "" });
    expect(await doctor(project)).toMatchObject({ status: 0, codes: ["relative-script"] });
    await expectFindings(project, ["missing-script"], { cwd: "sub" });
  });

  test("a profile turns hooks off only for those who use it", async () => {
    const project = await guardedProject(version);
    project.write({
      "../home/.codex/off.config.toml": "features.hooks = false",
      "../home/.codex/on.config.toml": "features.hooks = true",
    });
    expect((await doctor(project)).codes).toEqual([]);
    const [{ place }] = await expectFindings(project, ["hooks-off"], { flags: ["-p", "off"] });
    expect(place).toContain("off.config.toml");
    project.write({ [CONFIG]: `features.hooks = false\n${project.read(CONFIG)}` });
    await expectFindings(project, [], { flags: ["-p", "on"] });
  });

  describe.skipIf(!hasNamespaces)("with an /etc of its own", () => {
    const etc = "../etc";
    const passwd = (name) => ({ "../etc/passwd": `root:x:0:0::${userInfo().homedir}:${name}\n` });
    const zsh = spawnSync("sh", ["-c", "command -v zsh"], { encoding: "utf8" }).stdout.trim();

    test("bash prints from BASH_ENV", async () => {
      const project = await guardedProject(version);
      project.write({ ...passwd("/bin/bash"), "start.sh": "echo Welcome" });
      const options = { etc, env: { BASH_ENV: project.path("start.sh") } };
      const [{ place }] = await expectFindings(project, ["shell-prints"], options);
      expect(place).toBe(project.path("start.sh"));
      project.write({ "start.sh": "echo; echo Welcome >&2", "../home/.bashrc": "echo Welcome" });
      await expectFindings(project, [], options);
    });

    test.skipIf(!zsh)("zsh prints from .zshenv, whatever $SHELL says", async () => {
      const project = await guardedProject(version);
      project.write({ ...passwd(zsh), "../home/.zshenv": "echo Welcome" });
      const [{ place }] = await expectFindings(project, ["shell-prints"], { etc });
      expect(place).toBe(project.path("../home/.zshenv"));
    });

    test("managed config has the last word", async () => {
      const project = await guardedProject(version);
      const require = (text) => project.write({ "../etc/codex/requirements.toml": text });
      project.write(passwd("/bin/bash"));
      require("[features]\nhooks = false");
      await expectFindings(project, ["hooks-off"], { etc });
      require("allow_managed_hooks_only = true");
      await expectFindings(project, ["managed-hooks-only"], { etc });
      require("[features]\nhooks = true");
      project.write({ [CONFIG]: `features.hooks = false\n${project.read(CONFIG)}` });
      await expectFindings(project, [], { etc });
      require("");
      project.write({
        [CONFIG]: project.read(CONFIG).replace("hooks = false", "hooks = true"),
        "../etc/codex/managed_config.toml": "features.hooks = false",
      });
      await expectFindings(project, ["hooks-off"], { etc });
    });
  });

  test("--probe finds guards that look sound and decide nothing", async () => {
    const misspelt = JSON.stringify({ hookSpecificOutput: { ...DENY, reason: "No." } });
    const project = await guardedProject(version, [
      { command: `${GUARD}; echo "ImportError: no yaml" >&2; exit 1` },
      { command: `sleep 5; ${GUARD}`, timeout: 1 },
      { command: `echo '${misspelt}'` },
      { command: `echo Checking; ${GUARD}` },
    ]);
    expect((await doctor(project)).codes).toEqual([]);
    const { status, codes, findings } = await doctor(project, { flags: ["--probe"] });
    expect([status, codes]).toEqual([
      1,
      ["probe-crashed", "probe-timed-out", "probe-answer-rejected", "probe-answer-ignored"],
    ]);
    expect(findings[0].message).toContain("ImportError: no yaml");
    expect(await isGuarded(project)).toBe(false);
  });

  test("a pull costs a hook with a hashed name its trust, and --require says so", async () => {
    const project = await testProject({ "src/guard.ts": guardSource() }, { version });
    const flags = ["--require", "guard"];
    expect((await doctor(project, { flags })).codes).toEqual(["no-hooks", "required-hook-missing"]);
    await project.build();
    commit(project);
    await project.trust();

    project.git("checkout", "--quiet", "-b", "teammate");
    project.write({ "src/guard.ts": guardSource(undefined, "Never.") });
    await project.build();
    commit(project);
    project.git("checkout", "--quiet", "-");
    project.git("pull", "--quiet", "--ff-only", ".", "teammate");

    const { codes, findings } = await doctor(project, { flags });
    expect(codes).toEqual(["hook-modified", "required-hook-not-running"]);
    expect(findings[0].message).toContain("git pull");
    expect(findings[0].fix).toContain("`codex-kit trust`");
    expect(await isGuarded(project)).toBe(false);
    await project.trust();
    await expectFindings(project, []);
  });
});

test("a Codex upgrade costs a fail-closed guard its trust", async () => {
  const files = { "src/guard.ts": guardSource(FAIL_CLOSED) };
  const project = await testProject(files, { version: OLDEST });
  await project.build();
  await project.trust();
  const codex = codexBinary(NEWEST);
  const [{ message, fix }] = await expectFindings(project, ["hook-modified"], { codex });
  expect(message).toContain("lost its trust to a Codex upgrade");
  expect(fix).toContain("`codex-kit trust`");
  await project.cli(["trust", "--yes", "--codex", codex]);
  await expectFindings(project, [], { codex });
  expect((await doctor(project)).findings[0].message).toContain(`the older ${OLDEST}`);
});

test("a branch that lacks its bundles is named as the cause", async () => {
  const project = await testProject({ "src/guard.ts": guardSource() }, { version: NEWEST });
  await project.build();
  await project.trust();
  rmSync(project.path(".codex/bin"), { recursive: true });
  commit(project);
  const [{ message, fix }] = await expectFindings(project, ["missing-script"]);
  expect([message, fix]).toEqual([
    expect.stringContaining("This branch"),
    "Run `codex-kit build`.",
  ]);
  expect((await project.cli(["build"])).status).toBe(0);
  await expectFindings(project, []);
});

test("--probe runs only trusted hooks, and those that do real work only when asked", async () => {
  const marking = (name) => ({ type: "command", command: `cat > "${ROOT}/${name}"` });
  const otherEvents = {
    Stop: [{ hooks: [marking("stop")] }],
    PostToolUse: [{ hooks: [marking("post")] }],
  };
  const files = { [HOOKS]: hooksFile([marking("trusted")], otherEvents) };
  const project = await testProject(files, { version: NEWEST });
  await project.trust();
  project.write({ [HOOKS]: hooksFile([marking("trusted"), marking("untrusted")], otherEvents) });
  const ran = () => ["trusted", "untrusted", "post", "stop"].filter((name) => project.has(name));

  await doctor(project, { flags: ["--probe"], codex: "./none" });
  expect(ran()).toEqual([]);
  const { stdout } = await project.cli(["doctor", "--probe", "--codex", project.codex]);
  expect(stdout).toMatch(/^Trusted hooks will now run/);
  expect(ran()).toEqual(["trusted"]);
  expect(JSON.parse(project.read("trusted")).tool_input).toEqual({ command: "echo hello" });
  const { stderr } = await doctor(project, { flags: ["--probe-event", "all"] });
  expect(stderr).toMatch(/^Trusted hooks will now run/);
  expect(ran()).toEqual(["trusted", "post", "stop"]);
});

test("--probe passes our sound guard, logs nothing, and sees through a fail-closed crash", async () => {
  const project = await testProject(
    { "src/guard.ts": guardSource(FAIL_CLOSED) },
    { version: NEWEST },
  );
  await project.build();
  await project.trust();
  const names = ["guard", "guard.ts", "src/guard.ts", project.path("src/guard.ts")];
  const flags = ["--probe", ...names.flatMap((name) => ["--require", name])];
  expect(await doctor(project, { flags })).toMatchObject({
    status: 0,
    codes: [],
    probes: [{ outcome: "passed" }],
  });
  expect(project.has("../home/.codex/codex-kit/decisions")).toBe(false);

  project.write({ "src/guard.ts": guardSource(FAIL_CLOSED).replace(".command.", ".typo.") });
  await project.build();
  await project.trust();
  const { codes, findings } = await doctor(project, { flags: ["--probe", "--require", "other"] });
  expect(codes).toEqual(["probe-crashed", "required-hook-missing"]);
  expect(findings[0].message).toContain("TypeError");
  await project.exec(["touch allowed"]);
  expect(project.has("allowed")).toBe(false);
});

test("a guard that has only its pinned copy is not said to fail", async () => {
  const files = { "src/guard.ts": guardSource(FAIL_CLOSED) };
  const project = await testProject(files, { version: NEWEST });
  await project.build();
  await project.trust();
  commit(project);
  rmSync(project.path(".codex/bin"), { recursive: true });
  const { codes, findings, hooks } = await doctor(project, { flags: ["--require", "guard"] });
  expect([codes, hooks[0].willRun]).toEqual([["pinned-bundle-unusable"], true]);
  expect(findings[0].consequence).toContain("The pinned copy runs here");
  expect(await isGuarded(project)).toBe(true);
  await project.cli(["build"]);
  expect((await doctor(project)).codes).toEqual([]);
});
