// What earlier releases stored must open in this one. The files are in fixtures/stored.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { FIXTURES } from "../../../tools/src/paths.js";
import { succeeded } from "../../../tools/src/project.js";
import { callHook, commandOf, hooksOf, testProject } from "./support.js";

/** Where the releases ran. The user's hooks.json and the decision log hold absolute paths. */
const BUILT_IN = "/tmp/stored";

const OUTPUTS = {
  "af754f7/hashed": ".codex/hooks.json",
  "af754f7/stable": ".codex/hooks.json",
  "af754f7/plugin": "plugin/hooks/hooks.json",
  "38318a0/hashed": ".codex/hooks.json",
  "38318a0/stable": ".codex/hooks.json",
  "38318a0/user": "../home/.codex/hooks.json",
  "38318a0/resident": ".codex/hooks.json",
};

async function storedProject(name) {
  const project = await testProject();
  const { root } = project.sandbox;
  const stored = join(FIXTURES, "stored", name);
  cpSync(stored, root, { recursive: true });
  for (const file of readdirSync(stored, { recursive: true })) {
    if (!/\.jsonl?$/.test(file)) continue;
    const text = readFileSync(join(stored, file), "utf8");
    writeFileSync(join(root, file), text.replaceAll(BUILT_IN, root));
  }
  return project;
}

const handlersOf = (project, output) =>
  hooksOf(project, output).PreToolUse.flatMap(({ hooks }) => hooks);

async function expectDenies(project, command) {
  expect((await callHook(project, command)).output).toContain("No.");
  expect(await callHook(project, command, "ls")).toMatchObject({ status: 0, stderr: "" });
}

// Only Codex can say which plugins are installed.
test.each(Object.keys(OUTPUTS).filter((name) => !name.endsWith("plugin")))(
  "doctor reads %s, and finds no fault",
  async (name) => {
    const project = await storedProject(name);
    const { stdout } = await project.cli(["doctor", "--json", "--codex", "./none"]);
    expect(JSON.parse(stdout)).toMatchObject({ ok: true, hooks: [{ event: "PreToolUse" }] });
  },
);

test.each(Object.entries(OUTPUTS))("remove takes out %s and its files", async (name, output) => {
  const project = await storedProject(name);
  succeeded(await project.cli(["remove", "--all", "--purge", "-o", output]));
  const left = readdirSync(project.path(dirname(output)), { recursive: true });
  expect(left.filter((file) => file.endsWith(".mjs"))).toEqual([]);
  expect(project.has(output) ? project.read(output) : "").not.toContain("guard");
});

test.each(["af754f7/stable", "af754f7/plugin", "38318a0/stable"])(
  "a bare build keeps the exact text of %s, and so its trust",
  async (name) => {
    const project = await storedProject(name);
    const stored = project.read(OUTPUTS[name]);
    expect(succeeded(await project.cli(["build"])).stdout).toContain("Built 1 hook");
    expect(project.read(OUTPUTS[name])).toBe(stored);
  },
);

test.each(Object.entries(OUTPUTS).filter(([name]) => /hashed|user/.test(name)))(
  "a bare build replaces the entry of %s in place and asks for trust, and a running Codex keeps its bundle",
  async (name, output) => {
    const project = await storedProject(name);
    const loaded = commandOf(project, output);
    expect(succeeded(await project.cli(["build"])).stdout).toMatch(
      /need review:\n +PreToolUse\[0]/,
    );
    expect(handlersOf(project, output)).toHaveLength(1);
    expect(commandOf(project, output)).not.toBe(loaded);
    await expectDenies(project, commandOf(project, output));
    await expectDenies(project, loaded);
  },
);

test("a bare build replaces a resident entry, and keeps its server's name", async () => {
  const project = await storedProject("38318a0/resident");
  const [{ server }] = handlersOf(project);
  succeeded(await project.cli(["build"]));
  expect(handlersOf(project)).toMatchObject([{ type: "mcp_tool", server }]);
  expect(project.read(".codex/config.toml").split(`[mcp_servers.${server}]`)).toHaveLength(2);
});

test("the decision log is read whole, and this release adds to it", async () => {
  const project = await storedProject("38318a0/hashed");
  const log = project.read("../home/.codex/codex-kit/decisions/decisions-000001.jsonl");
  const stored = log
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  await project.build();
  await callHook(project, commandOf(project), "touch denied again");

  const { stdout } = await project.cli(["decisions", "--all", "--json"]);
  const { decisions } = JSON.parse(stdout);
  expect(decisions).toHaveLength(3);
  expect(decisions).toEqual(expect.arrayContaining(stored));
});
