import { expect, test } from "vitest";
import { readsUnnamedVariables } from "../src/compile/variables.js";
import { codesIn, hookSource, testProject } from "./support.js";

test.each([
  ["process.env.A && process.env?.['B']", false],
  ["const { A, B: b = 'x' } = process.env;", false],
  ["const env = { A: 1 }; env[name];", false],
  ["names.some((name) => process.env[name])", true],
  ["const env = process.env;", true],
  ["const { A, ...rest } = process.env;", true],
  ["const { env, cwd } = process;", true],
  ['import { env as env2 } from "node:process";', true],
  ['import process2 from "node:process"; process2.env.A', true],
])("%s reads unnamed variables: %s", (code, expected) => {
  expect(readsUnnamedVariables(code)).toBe(expected);
});

test("a hook that reads variables from a list stays a command under --resident", async () => {
  const project = await testProject({
    "src/listed.ts": hookSource(
      "PreToolUse",
      "{}",
      '() => void ["A"].map((name) => process.env[name])',
    ),
    "src/named.ts": hookSource("PostToolUse", "{}", "() => void process.env.A"),
  });
  const { stderr } = await project.build("--resident");
  const { hooks } = JSON.parse(project.read(".codex/hooks.json"));
  expect(codesIn(stderr)).toEqual(["resident-reads-environment"]);
  expect(hooks.PreToolUse[0].hooks[0].type).toBe("command");
  expect(hooks.PostToolUse[0].hooks[0].type).toBe("mcp_tool");
});

test("a resident guard gets the variables that its policies read", async () => {
  const project = await testProject({
    "src/guard.ts": `import { forbid, guard } from "@codex-kit/guards";
      export default guard([forbid("psql", { env: { PGHOST: "prod*" } })]);`,
  });
  await project.build("--resident");
  expect(project.read(".codex/config.toml")).toMatch(/env_vars = .*"PGHOST"/);
});
