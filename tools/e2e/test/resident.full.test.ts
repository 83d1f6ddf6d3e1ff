import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { HOOK_EVENT_NAMES } from "@codex-kit/protocol";
import { shell } from "@codex-kit/testing";
import { NEWEST } from "@codex-kit/tools/codex";
import { PROVOKE_CONFIG, provoke, withSubagent } from "@codex-kit/tools/provoke";
import { guardSource, hookSource, testProject } from "@codex-kit/tools/test-support";
import { expect, test } from "vitest";
import { runPluginScenario } from "./run-plugin-scenario.js";
import { started, tryBoth } from "./try-both.js";

const version = NEWEST;
const guard = guardSource('{ matcher: "Bash", unexpectedError: "block" }');
const files = { "src/guard.ts": guard };
const bundlesOf = (project) =>
  readdirSync(project.path(".codex/bin")).filter((name) => /^guard.*mjs$/.test(name));

async function expectGuarded(project, cwd = ".") {
  const { stderr } = await project.exec(["touch denied", "touch harmless"], cwd);
  const ran = ["denied", "harmless"].filter((name) => project.has(join(cwd, name)));
  expect(ran, stderr).toEqual(["harmless"]);
}

test("a resident guard denies from a sub-folder, and writes the decision log", async () => {
  const project = await testProject({ ...files, "inner/keep": "" }, { version });
  await project.build("--resident");
  await project.trust();
  await expectGuarded(project, "inner");

  const { decisions } = JSON.parse((await project.cli(["decisions", "--json"])).stdout);
  expect(decisions).toMatchObject([
    { hook: "guard.ts", outcome: "denied", reason: "No.", subject: "touch denied" },
  ]);
});

test("it works where codex exec is told its folder with -C", async () => {
  const project = await testProject(files, { version });
  await project.build("--resident");
  await project.trust();
  project.sandbox.model.play([shell("touch denied"), shell("touch harmless")]);
  const args = ["exec", "--json", "-s", "danger-full-access", "-C", project.path(), "go"];
  const { stderr } = await project.sandbox.run(args, project.sandbox.root);
  expect(
    ["denied", "harmless"].filter((name) => project.has(name)),
    stderr,
  ).toEqual(["harmless"]);
});

test("it works in the user's home, with awkward names and an executable that is shell text", async () => {
  const project = await testProject({ "src/it's ${a} `b`.ts": guard }, { version });
  const output = join(project.sandbox.codexHome, "hooks.json");
  await project.build("--resident", "-o", output, "--executable", "env A=1 node");
  await project.trust();
  await expectGuarded(project);
});

test("it works from a linked worktree", async () => {
  const project = await testProject(files, { version });
  await project.build("--resident", "--worktrees");
  await project.trust();
  project.git("add", ".codex/config.toml", ".codex/hooks.json");
  project.git("commit", "-m", "Declare the server");
  project.git("worktree", "add", "../linked");
  await expectGuarded(project, "../linked");
});

test("it works in a plugin, and runs in the session's folder", async ({ skip }) => {
  const { stdout, stderr } = await runPluginScenario(skip, version, "--resident");
  expect(stdout, stderr).toMatch(/ran: harmless\n/);
});

test("under a hashed name, code that was not reviewed never loads", async () => {
  const project = await testProject({ "src/guard.ts": guardSource() }, { version });
  const server = await started(project, "--resident");
  const bundle = `.codex/bin/${bundlesOf(project)[0]}`;
  const marker = 'process.getBuiltinModule("node:fs").writeFileSync("loaded", "");';
  project.write({ [bundle]: marker + project.read(bundle) });
  const { hooks } = await tryBoth(project, server);
  expect(JSON.stringify(hooks[0])).toMatch(/is not the code that was reviewed/);
  expect(project.has("loaded")).toBe(false);
});

test("a hook that is not trusted is not loaded", async () => {
  const prelude = `import fs from "node:fs"; fs.writeFileSync("loaded", "");`;
  const source = hookSource("PreToolUse", "{}", "() => {}", prelude);
  const project = await testProject({ "src/guard.ts": source }, { version });
  await project.build("--resident");
  rmSync(project.path("loaded"));
  await project.exec(["touch ran"]);
  expect([project.has("ran"), project.has("loaded")]).toEqual([true, false]);
});

test("a guard goes on working after its bundle is deleted", async () => {
  const project = await testProject(files, { version });
  await project.build("--resident");
  await project.trust();
  await project.exec(["mv .codex/bin moved", "touch denied", "touch harmless"]);
  expect(["moved", "denied", "harmless"].map((name) => project.has(name))).toEqual([
    true,
    false,
    true,
  ]);
});

test("with stable names, a rebuild takes effect in a running session", async () => {
  const project = await testProject({ "src/guard.ts": guardSource() }, { version });
  await project.build("--resident", "--stable-names");
  await project.trust();
  const stricter = project
    .read(".codex/bin/guard.mjs")
    .replace('includes("denied")', 'includes("later")');
  project.write({ "stricter.mjs": stricter });
  await project.exec(["touch later-1", "cp stricter.mjs .codex/bin/guard.mjs", "touch later-2"]);
  expect([project.has("later-1"), project.has("later-2")]).toEqual([true, false]);
});

test("a subagent is guarded", async () => {
  const project = await testProject({ "src/guard.ts": guard }, { version });
  await project.build("--resident");
  await project.trust();
  const parent = withSubagent();
  const childSteps = [shell("touch denied"), shell("touch harmless")];
  project.sandbox.model.play((request) => {
    const told = JSON.stringify(request.input);
    const isChild = !told.includes("tool_search_call") && told.includes("CHILD TASK");
    return (isChild && childSteps.shift()) || parent(request);
  });
  await project.sandbox.run(["exec", "--json", "-s", "danger-full-access", "go"]);
  expect([project.has("denied"), project.has("harmless")]).toEqual([false, true]);
});

test("every event gets its input, and the variables that its code reads", async () => {
  const handler = `(input) => {
    const seen = { keys: Object.keys(input).sort(), flavour: process.env.FLAVOUR };
    fs.writeFileSync(input.hook_event_name + ".json", JSON.stringify(seen));
  }`;
  const sources = HOOK_EVENT_NAMES.map((event) => [
    `src/${event}.ts`,
    hookSource(event, '{ statusMessage: "Looking" }', handler, 'import fs from "node:fs";'),
  ]);
  const options = { version, config: PROVOKE_CONFIG, env: { FLAVOUR: "mint" } };
  const project = await testProject(Object.fromEntries(sources), options);
  const server = await started(project, "--resident");
  for (const event of [
    "PostToolUse",
    "PermissionRequest",
    "PostCompact",
    "SubagentStop",
    "Interrupt",
  ]) {
    const { hooks } = await provoke(event, project.sandbox, server);
    expect(hooks.filter(({ status }) => status !== "completed")).toEqual([]);
  }
  await server.close();

  const entries = JSON.parse(project.read(".codex/hooks.json")).hooks;
  for (const event of HOOK_EVENT_NAMES) {
    const seen = JSON.parse(readFileSync(project.path(`${event}.json`), "utf8"));
    const [{ type, input }] = entries[event][0].hooks;
    expect(type).toBe(event === "SessionEnd" ? "command" : "mcp_tool");
    expect(seen.flavour).toBe("mint");
    if (input) expect(["codex_kit", ...seen.keys]).toEqual(Object.keys(input));
  }
});
