// Each error that doctor reports for a resident hook is shown here to be one that fails in real Codex.
import { readdirSync, rmSync } from "node:fs";
import { userInfo } from "node:os";
import { HOOK_EVENT_NAMES } from "@codex-kit/protocol";
import { codexBinary, NEWEST, OLDEST } from "@codex-kit/tools/codex";
import { succeeded } from "@codex-kit/tools/project";
import { guardSource, hookSource, testProject } from "@codex-kit/tools/test-support";
import { expect, test } from "vitest";
import {
  commit,
  doctor,
  hasNamespaces,
  outcomeOfTurn,
  SILENT_SERVER,
  serverNameIn,
} from "./run-doctor.js";
import { runIsolated } from "./run-plugin-scenario.js";

const HOOKS = ".codex/hooks.json";
const CONFIG = ".codex/config.toml";
const SERVER = ".codex/bin/codex-kit.server.mjs";
const USER_HOOKS = "../home/.codex/hooks.json";
const USER_CONFIG = "../home/.codex/config.toml";
const FAIL_CLOSED = '{ matcher: "Bash", unexpectedError: "block" }';
const GUARD = guardSource(FAIL_CLOSED);

async function residentProject(flags = [], files = {}) {
  const project = await testProject({ "src/guard.ts": GUARD, ...files }, { version: NEWEST });
  await project.build("--resident", ...flags);
  await project.trust();
  return project;
}

/** Expects doctor to give these errors, and a turn of real Codex to have this outcome. */
async function expectErrors(project, codes, outcome, options = {}) {
  const report = await doctor(project, options);
  expect([report.status, report.codes]).toEqual([codes.length > 0 ? 1 : 0, codes]);
  expect(await outcomeOfTurn(project, options)).toBe(outcome);
  return report.findings[0];
}

function expectSound(project, options) {
  return expectErrors(project, [], "guarded", options);
}

/** Runs the command that a finding recommends. */
async function applyFix(project, { fix }, cwd = ".") {
  const [, line] = /^Run `(.*)`\.$/.exec(fix);
  const [program, ...args] = line.split(" ");
  if (program === "git") project.git("-C", cwd, ...args);
  else succeeded(await project.cli(args, { cwd }));
}

function append(project, name, text) {
  project.write({ [name]: `${project.read(name)}\n${text}\n` });
}

function bundleOf(project) {
  const names = readdirSync(project.path(".codex/bin"));
  return `.codex/bin/${names.find((name) => /^guard.*mjs$/.test(name))}`;
}

test.each([
  ["in a project", []],
  ["with stable names", ["--stable-names"]],
  ["for worktrees", ["--worktrees"]],
  ["in the user's home", ["-o", USER_HOOKS, "--executable", "env A=1 node"]],
])(
  "a sound guard %s has no finding, passes --probe and is found by --require",
  async (_, flags) => {
    const project = await residentProject(flags, { "inner/keep": "" });
    const names = ["guard", "guard.ts", "../src/guard.ts"];
    const checks = ["--probe", ...names.flatMap((name) => ["--require", name])];
    expect(await doctor(project, { flags: checks, cwd: "inner" })).toMatchObject({
      status: 0,
      codes: [],
      hooks: [{ resident: "guard.ts", willRun: true }],
      probes: [{ outcome: "passed" }],
    });
    expect(await outcomeOfTurn(project, { cwd: "inner" })).toBe("guarded");
  },
);

test("trust and doctor name a resident hook by its source", async () => {
  const project = await testProject({ "src/my guard.ts": GUARD }, { version: NEWEST });
  await project.build("--resident");
  const { fix } = await expectErrors(project, ["hook-untrusted"], "unguarded");
  expect(fix).toContain("`codex-kit trust`");
  for (const command of [["trust", "--yes"], ["doctor"]]) {
    const { stdout } = succeeded(await project.cli([...command, "--codex", project.codex]));
    expect(stdout).toMatch(/my guard\.ts \(resident, from my.*\.mjs\)/);
  }
});

test("an undeclared server is reported once for all its hooks", async () => {
  const project = await residentProject([], { "src/stop.ts": hookSource("Stop") });
  rmSync(project.path(CONFIG));
  const finding = await expectErrors(project, ["server-undeclared"], "all denied");
  const required = await doctor(project, { flags: ["--require", "guard"] });
  expect(required.codes).toEqual(["server-undeclared", "required-hook-not-running"]);
  const withoutCodex = await doctor(project, { codex: "./none" });
  expect(withoutCodex.codes).toEqual(["codex-unavailable", "server-undeclared"]);
  await applyFix(project, finding);
  await expectSound(project);
});

test("a guard that does not fail closed is lost with its server", async () => {
  const project = await residentProject([], { "src/guard.ts": guardSource() });
  rmSync(project.path(CONFIG));
  await expectErrors(project, ["server-undeclared"], "unguarded");
});

test.each([
  ["enabled", "false"],
  ["enabled_tools", "[]"],
  ["disabled_tools", '["guard.mjs"]'],
])("a server with %s = %s", async (key, value) => {
  const project = await residentProject(["--stable-names"]);
  append(project, CONFIG, `${key} = ${value}`);
  const { place, fix } = await expectErrors(project, ["server-disabled"], "all denied");
  expect([place, fix]).toEqual([CONFIG, expect.stringContaining(`Delete \`${key}\``)]);
});

test("a profile disables the user's server only for those who use it", async () => {
  const project = await residentProject(["-o", USER_HOOKS]);
  const table = `[mcp_servers.${serverNameIn(project, USER_HOOKS)}]`;
  project.write({ "../home/.codex/off.config.toml": `${table}\nenabled = false` });
  await expectSound(project);
  const flags = ["-p", "off"];
  const { place } = await expectErrors(project, ["server-disabled"], "all denied", { flags });
  expect(place).toContain("off.config.toml");
});

test.skipIf(!hasNamespaces)("managed config allows only other servers", async () => {
  const project = await residentProject();
  project.write({
    "../etc/passwd": `root:x:0:0::${userInfo().homedir}:/bin/bash\n`,
    "../etc/codex/requirements.toml": '[mcp_servers.docs.identity]\ncommand = "docs"',
  });
  const { fix } = await expectErrors(project, ["server-disabled"], "all denied", { etc: "../etc" });
  expect(fix).toContain("administrator");
});

test("a server that is not required works today, and lets an old Codex run unguarded", async () => {
  const project = await residentProject();
  project.write({ [CONFIG]: project.read(CONFIG).replace("required = true", "") });
  const finding = await expectErrors(project, ["server-not-required"], "guarded");
  const old = { codex: codexBinary(OLDEST) };
  await expectErrors(project, ["codex-too-old", "server-not-required"], "unguarded", old);
  await applyFix(project, finding);
  await expectSound(project);
});

test("an old Codex starts no session, and trust says why", async () => {
  const project = await residentProject();
  const codex = codexBinary(OLDEST);
  const { message } = await expectErrors(project, ["codex-too-old"], "no session", { codex });
  expect(message).toContain(OLDEST);
  const { status, stdout } = await project.cli(["trust", "--yes", "--codex", codex]);
  expect([status, stdout]).toEqual([1, expect.stringContaining("codex-too-old")]);
});

test("a project's server replaces the user's, and --probe does not start it", async () => {
  const silent = `import fs from "node:fs"; fs.writeFileSync("started", "");\n${SILENT_SERVER}`;
  const project = await residentProject(["-o", USER_HOOKS], { "silent.mjs": silent });
  const table = `[mcp_servers.${serverNameIn(project, USER_HOOKS)}]`;
  project.write({ [CONFIG]: `${table}\ncommand = "node"\nargs = ["silent.mjs"]` });
  const { probes } = await doctor(project, { flags: ["--probe"] });
  expect([probes[0].outcome, project.has("started")]).toEqual(["skipped", false]);
  const { fix } = await expectErrors(project, ["server-shadowed"], "unguarded");
  expect(fix).toBe(`Delete the table ${table} from ${CONFIG}.`);
});

test("a user's server of the same name does not replace the project's", async () => {
  const project = await residentProject([], { "silent.mjs": SILENT_SERVER });
  const table = `[mcp_servers.${serverNameIn(project, HOOKS)}]`;
  append(project, USER_CONFIG, `${table}\ncommand = "node"\nargs = ["silent.mjs"]`);
  await expectSound(project);
});

test("a declaration that was edited to start another program", async () => {
  const project = await residentProject([], { "silent.mjs": SILENT_SERVER });
  const table = `[mcp_servers.${serverNameIn(project, HOOKS)}]`;
  project.write({ [CONFIG]: `${table}\ncommand = "node"\nargs = ["silent.mjs"]\nrequired = true` });
  const { fix } = await expectErrors(project, ["server-shadowed"], "unguarded");
  expect(fix).toBe(`Delete the table ${table} from ${CONFIG}. Run \`codex-kit build\`.`);
});

test.each([
  ["has hooks", { [HOOKS]: "{}" }, "all denied"],
  ["has no .codex folder", {}, "unguarded"],
])("a worktree whose older branch %s", async (_, files, outcome) => {
  const project = await testProject({ "src/guard.ts": GUARD, ...files }, { version: NEWEST });
  commit(project);
  project.git("worktree", "add", "--quiet", "../linked");
  await project.build("--resident");
  await project.trust();
  const cwd = "../linked";
  expect((await doctor(project, { cwd })).findings[0].fix).toContain("commit the result");

  commit(project);
  const finding = await expectErrors(project, ["server-not-in-worktree"], outcome, { cwd });
  await applyFix(project, finding, cwd);
  await expectSound(project, { cwd });
});

test("a worktree needs only the declaration after a build with --worktrees", async () => {
  const project = await residentProject(["--worktrees"]);
  project.git("add", CONFIG);
  project.git("commit", "--message", "Declare the server");
  project.git("worktree", "add", "--quiet", "../linked");
  await expectSound(project, { cwd: "../linked" });
});

test("a server whose file or program is missing, or whose checkout git refuses", async () => {
  const project = await residentProject();
  const codes = ["server-cannot-start"];
  rmSync(project.path(SERVER));
  await applyFix(project, await expectErrors(project, codes, "no session"));
  await expectSound(project);

  const config = project.read(CONFIG);
  project.write({ [CONFIG]: config.replace('"node"', '"no-such-node"') });
  expect((await expectErrors(project, codes, "no session")).message).toContain("no-such-node");

  project.write({ [CONFIG]: `${config}\nenv = { GIT_TEST_ASSUME_DIFFERENT_OWNER = "1" }` });
  expect((await expectErrors(project, codes, "no session")).fix).toContain("safe.directory");
});

test("a bundle that is missing or changed", async () => {
  const project = await residentProject([], { "src/guard.ts": guardSource() });
  const bundle = bundleOf(project);
  rmSync(project.path(bundle));
  await applyFix(project, await expectErrors(project, ["missing-script"], "all denied"));
  append(project, bundle, "// A change.");
  await applyFix(project, await expectErrors(project, ["bundle-not-reviewed"], "all denied"));
  await expectSound(project);
});

test("files that git checked out with CRLF are sound", async () => {
  const project = await residentProject();
  for (const name of [bundleOf(project), SERVER, CONFIG, HOOKS]) {
    project.write({ [name]: project.read(name).replaceAll("\n", "\r\n") });
  }
  await expectSound(project);
});

test("--probe finds a server that is broken", async () => {
  const project = await residentProject();
  append(project, SERVER, "<<<<<<< HEAD");
  const { codes, findings } = await doctor(project, { flags: ["--probe"] });
  expect(codes).toEqual(["probe-server-failed"]);
  expect(findings[0].message).toContain("SyntaxError");
  expect(await outcomeOfTurn(project)).toBe("no session");
  await applyFix(project, findings[0]);
  await expectSound(project);
});

test.each([
  [FAIL_CLOSED, "all denied"],
  ['{ matcher: "Bash", unexpectedError: "error" }', "unguarded"],
])("--probe finds a crash under %s, and logs nothing", async (config, outcome) => {
  const source = guardSource(config).replace(".command.", ".typo.");
  const project = await residentProject([], { "src/guard.ts": source });
  const { codes, findings } = await doctor(project, { flags: ["--probe"] });
  expect(codes).toEqual(["probe-crashed"]);
  expect(findings[0].message).toContain("reading 'includes'");
  expect(project.has("../home/.codex/codex-kit/decisions")).toBe(false);
  expect(await outcomeOfTurn(project)).toBe(outcome);
});

test("--probe finds a guard that spins", async () => {
  const config = '{ timeout: 1000, unexpectedError: "block" }';
  const source = hookSource("PreToolUse", config, "() => { for (;;); }");
  const project = await residentProject([], { "src/guard.ts": source });
  const { status, codes } = await doctor(project, { flags: ["--probe"] });
  expect([status, codes]).toEqual([1, ["probe-crashed"]]);
  expect(await outcomeOfTurn(project)).toBe("all denied");
});

test("sound hooks of every event pass --probe-event all", async () => {
  const sources = HOOK_EVENT_NAMES.map((event) => [`src/${event}.ts`, hookSource(event)]);
  const project = await residentProject([], Object.fromEntries(sources));
  const { codes, probes } = await doctor(project, { flags: ["--probe-event", "all"] });
  expect(codes).toEqual([]);
  expect(probes.map(({ outcome }) => outcome)).toEqual(Array(sources.length + 1).fill("passed"));
});

test("an untrusted project is the only finding about its server", async () => {
  const project = await residentProject();
  const config = project.read(USER_CONFIG).replace('"trusted"', '"untrusted"');
  project.write({ [USER_CONFIG]: config });
  // Here Codex wants approval for each command, which exec cannot give.
  await expectErrors(project, ["project-untrusted"], "stopped by no hook");
});

test("only --probe loads a hook, once it is trusted, and it leaves no process behind", async () => {
  const handler = '() => void fs.writeFileSync("pids", process.pid + " " + process.ppid)';
  const source = hookSource("PreToolUse", "{}", handler, 'import fs from "node:fs";');
  const project = await testProject({ "src/guard.ts": source }, { version: NEWEST });
  await project.build("--resident");
  await doctor(project, { flags: ["--probe"] });
  await project.trust();
  await doctor(project);
  expect(project.has("pids")).toBe(false);

  await doctor(project, { flags: ["--probe"] });
  // A process that has ended is listed in state Z until its parent collects it.
  const states = async () =>
    (await project.run("ps", ["-o", "state=", "-p", project.read("pids")])).stdout;
  await expect.poll(states).toMatch(/^[Z\s]*$/);
});

test("a plugin", async ({ skip }) => {
  const script = "doctor-plugin-scenario.ts";
  const { stdout } = succeeded(await runIsolated(skip, script, NEWEST, codexBinary(OLDEST)));
  expect(JSON.parse(stdout)).toMatchObject({
    sound: { codes: [], outcome: "guarded" },
    old: { codes: ["codex-too-old"], outcome: "no session" },
    disabled: {
      codes: ["server-disabled"],
      fix: expect.stringContaining('[plugins."guard@team".mcp_servers.'),
      outcome: "all denied",
    },
    shadowed: { codes: ["server-shadowed"], outcome: "unguarded" },
    // Codex counts a plugin's server code as part of the review.
    incomplete: {
      codes: ["server-cannot-start", "hook-modified"],
      fix: expect.stringContaining("`codex plugin add guard@team`"),
      outcome: "no session",
    },
    reinstalled: { codes: [], outcome: "guarded" },
  });
});
