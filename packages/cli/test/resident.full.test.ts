// What `build --resident` writes. tools/e2e/test/resident.full.test.ts has real Codex use it.
import { spawn } from "node:child_process";
import { cpSync } from "node:fs";
import { createInterface } from "node:readline";
import { bashInput } from "@codex-kit/testing";
import { parse } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { codesIn, guardSource, hookSource, hooksOf, testProject } from "./support.js";

const CONFIG = ".codex/config.toml";
const SERVER = ".codex/bin/codex-kit.server.mjs";
const GUARD = { "src/guard.ts": guardSource('{ unexpectedError: "block" }') };

const serversOf = (project) => parse(project.read(CONFIG).replace(/^\uFEFF/, "")).mcp_servers;
const handlerOf = (project, event = "PreToolUse") => hooksOf(project)[event][0].hooks[0];

test.each([
  ["comments", '# Ours.\nmodel = "x" # Why.\n\n[mcp_servers.db]\ncommand = "db"\n\n# The end.\n'],
  ["CRLF", '# Ours.\r\nmodel = "x"\r\n'],
  ["a byte order mark", '\uFEFFmodel = "x"\n'],
  ["no final newline", 'model = "x"'],
  ["a table's header inside a string", 'notes = """\n[mcp_servers.other]\n"""\n'],
])("a config.toml with %s comes back byte for byte", async (_, text) => {
  const project = await testProject({ ...GUARD, [CONFIG]: text });
  await project.build("--resident");
  expect(project.read(CONFIG).startsWith(text)).toBe(true);
  expect(serversOf(project)[handlerOf(project).server]).toMatchObject({ required: true });

  await project.build("--no-resident");
  expect(handlerOf(project).type).toBe("command");
  expect(project.read(CONFIG)).toBe(text);
});

test.each([
  ["invalid", "model = \n", /config\.toml:1: /],
  ["an inline table of servers", 'mcp_servers = { db = { command = "db" } }\n', /table of its own/],
])("a config.toml that is %s is refused, and nothing is written", async (_, text, message) => {
  const project = await testProject({ ...GUARD, [CONFIG]: text });
  expect(await project.tryBuild("--resident")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
  expect(project.read(CONFIG)).toBe(text);
  expect(project.has(".codex/hooks.json")).toBe(false);
});

test("a bare build stays resident and keeps what the user added, until --no-resident", async () => {
  const project = await testProject(GUARD);
  await project.build("--resident");
  const edited = project.read(CONFIG).replace("env_vars = [", 'env_vars = [ "MINE",');
  project.write({ [CONFIG]: `${edited}startup_timeout_sec = 20\n` });
  expect(await project.cli(["build", "--check"])).toMatchObject({ status: 0 });

  project.write({ "src/more.ts": hookSource("SessionStart", "{}", "() => process.env.TEAM") });
  expect(await project.cli(["build"])).toMatchObject({ status: 0 });
  expect(Object.values(serversOf(project))).toMatchObject([
    { startup_timeout_sec: 20, env_vars: expect.arrayContaining(["MINE", "TEAM"]) },
  ]);

  expect(await project.cli(["build", "--no-resident"])).toMatchObject({ status: 0 });
  expect(handlerOf(project).type).toBe("command");
  expect(project.has(CONFIG)).toBe(false);
});

test("remove takes the server out with the last resident hook", async () => {
  const project = await testProject({ ...GUARD, "src/other.ts": guardSource() });
  await project.build("--resident");
  await project.cli(["remove", "guard"]);
  expect(Object.keys(serversOf(project))).toHaveLength(1);
  await project.cli(["remove", "other", "--purge"]);
  expect(project.has(CONFIG)).toBe(false);
});

test.each([CONFIG, SERVER])("--check fails if %s was emptied, and writes nothing", async (path) => {
  const project = await testProject(GUARD);
  await project.build("--resident");
  project.write({ [path]: "" });
  expect(await project.cli(["build", "--check"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(path),
  });
  expect(project.read(path)).toBe("");
});

test("a copy of the checkout in another folder is up to date", async () => {
  const project = await testProject(GUARD);
  await project.build("--resident");
  cpSync(project.path(), project.path("../deeper/copy"), { recursive: true });
  const checked = await project.cli(["build", "--check"], { cwd: "../deeper/copy" });
  expect(checked).toMatchObject({ status: 0 });
  expect(project.read(SERVER)).not.toMatch(/^\/\/ \.\.\//m);
});

test("SessionEnd and async hooks stay commands, and a field that never arrives is a warning", async () => {
  const project = await testProject({
    "src/end.ts": hookSource("SessionEnd", "{}", "() => {}"),
    "src/later.ts": hookSource("PostToolUse", "{ async: true }", "() => {}"),
    "src/guard.ts": hookSource("PreToolUse", "{}", "(input) => void input.agent_id"),
  });
  const { stderr } = await project.build("--resident");
  expect(codesIn(stderr)).toContain("resident-field-missing");
  const types = ["SessionEnd", "PostToolUse", "PreToolUse"].map(
    (event) => handlerOf(project, event).type,
  );
  expect(types).toEqual(["command", "command", "mcp_tool"]);
});

test("a plugin's server guards even if the first call's folder does not exist", async () => {
  const project = await testProject({ "src/guard.ts": guardSource("{}") });
  await project.build("--resident");
  const { tool, input } = handlerOf(project);
  const server = spawn(process.execPath, [SERVER, "--plugin"], {
    cwd: project.path(),
    env: { CODEX_KIT_DECISIONS: "off" },
  });
  onTestFinished(() => void server.kill());
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();

  async function callIn(cwd: string): Promise<string> {
    const call = bashInput("touch denied", { cwd, transcript_path: null });
    const params = { name: tool, arguments: { codex_kit: input.codex_kit, ...call } };
    server.stdin.write(`${JSON.stringify({ id: 1, method: "tools/call", params })}\n`);
    // The server writes a blank line before each reply.
    await lines.next();
    const { value: reply } = await lines.next();
    return JSON.parse(reply).result.content[0].text;
  }

  expect(await callIn(project.path("missing"))).toContain('"deny"');
  expect(await callIn(project.path())).toContain('"deny"');
});
