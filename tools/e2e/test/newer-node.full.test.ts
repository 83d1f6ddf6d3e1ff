// The other tests run on the Node that started them, which in CI is the oldest that we support.
import { execFileSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { shell } from "@codex-kit/testing";
import { runTurn } from "@codex-kit/testing/driver";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { NEWER_NODE_MAJOR, newerNode } from "@codex-kit/tools/newer-node";
import { hookSource, testProject } from "@codex-kit/tools/test-support";
import { beforeAll, describe, expect, test } from "vitest";
import { started } from "./try-both.js";

const env = { PATH: "" };

beforeAll(() => {
  env.PATH = dirname(newerNode()) + delimiter + process.env.PATH;
});

/** Has the model try each line, and gives the runs of the PreToolUse hook. */
async function tryLines(project, lines) {
  const server = await started(project);
  project.sandbox.model.play(lines.map((line) => shell(line, { login: false })));
  const { hooks } = await runTurn(server, project.path());
  return hooks.filter(({ event }) => event === "PreToolUse");
}

describe.each(CODEX_VERSIONS)(`on Node ${NEWER_NODE_MAJOR}, under Codex %s`, (version) => {
  test("a guard of ready rules denies a mistake, and lets ordinary work through", async () => {
    const source = `import { forbid, guard, recommended } from "@codex-kit/guards";
      export default guard([...recommended(), forbid("touch")]);`;
    const project = await testProject(
      { "src/guard.ts": source, ".env": "A=1\n" },
      { version, env },
    );
    const lines = ["cat .env", "touch denied", "node --version > node.txt"];
    const runs = await tryLines(project, lines);
    expect(runs.map(({ status }) => status)).toEqual(["blocked", "blocked", "completed"]);
    expect(runs[0].reason).toContain("secrets.read");
    expect(project.has("denied")).toBe(false);
    expect(project.read("node.txt")).toMatch(`v${NEWER_NODE_MAJOR}.`);
  });

  // Only a Node that has `process.execve` can leave stuck work behind and keep its exit code.
  test("work that is stuck in the thread pool loses no answer", async () => {
    const handler = `({ tool_input: { command } }) => {
      fs.readFile("../pipe", () => {});
      if (command === "touch returned") {
        return hooks.preToolUseOutput({ permissionDecision: "deny", permissionDecisionReason: "No." });
      }
      if (command === "touch thrown") throw new hooks.BlockError("No.");
      if (command === "touch rewritten") return hooks.preToolUseOutput({ updatedInput: { command: "true" } });
    }`;
    const source = hookSource(
      "PreToolUse",
      "{ timeout: 8000 }",
      handler,
      'import fs from "node:fs";',
    );
    const project = await testProject({ "src/guard.ts": source }, { version, env });
    execFileSync("mkfifo", [project.path("../pipe")]);

    const words = ["returned", "thrown", "rewritten", "harmless"];
    const runs = await tryLines(
      project,
      words.map((word) => `touch ${word}`),
    );
    expect(words.filter((word) => project.has(word))).toEqual(["harmless"]);
    expect(runs).toMatchObject([
      { status: "blocked", reason: "No." },
      { status: "blocked", reason: "No." },
      { status: "completed" },
      { status: "completed" },
    ]);
  });
});
