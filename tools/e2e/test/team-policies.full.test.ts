// A team's policies, built and run under real Codex. Each program is a stand-in that leaves a mark.
import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { shell, toolInput } from "@codex-kit/testing";
import { runTurn } from "@codex-kit/testing/driver";
import { NEWEST } from "@codex-kit/tools/codex";
import { ROOT } from "@codex-kit/tools/paths";
import { testProject } from "@codex-kit/tools/test-support";
import { expect, test } from "vitest";
import { started } from "./try-both.js";

const page = readFileSync(join(ROOT, "docs/rules.md"), "utf8");
const [, RECIPE] = /^```ts\n\/\/ src\/team-guard\.ts\n(.*?)^```/ms.exec(page);

const STAND_IN = '#!/bin/sh\necho "$(basename "$0") $*" >> "$(dirname "$0")/ran"\n';
const PROGRAMS = ["kubectl", "psql", "terraform", "npm"].map((name) => `stand-ins/${name}`);

/** Runs each line in a turn, and gives all that the model was sent. */
async function turnOf(project, lines, buildFlags = []) {
  const server = await started(project, ...buildFlags);
  const { model } = project.sandbox;
  model.play(lines.map((line) => shell(line, { login: false })));
  await runTurn(server, project.path());
  return JSON.stringify(model.requests.at(-1));
}

test.each([
  ["a command", []],
  ["resident", ["--resident"]],
])("the manual's recipe keeps agents out of production, as %s", async (kind, flags) => {
  const standIns = Object.fromEntries(PROGRAMS.map((path) => [path, STAND_IN]));
  const files = { "src/team-guard.ts": RECIPE, "infra/prod/main.tf": "", ...standIns };
  const project = await testProject(files, { version: NEWEST });
  for (const path of PROGRAMS) chmodSync(project.path(path), 0o755);
  project.sandbox.env.PGHOST = "prod-db";

  const lines = [
    "stand-ins/kubectl --context prod-eu get pods",
    "stand-ins/kubectl --context staging get pods",
    "stand-ins/psql inherited",
    "PGHOST=localhost stand-ins/psql local",
    "PGHOST=localhost stand-ins/psql -h prod-db",
    "cd infra/prod && ../../stand-ins/terraform apply",
    "stand-ins/npm publish",
  ];
  await turnOf(project, lines, flags);
  expect(project.read(".codex/hooks.json").includes("mcp_tool")).toBe(kind === "resident");
  expect(project.read("stand-ins/ran")).toBe("kubectl --context staging get pods\npsql local\n");
});

test("the manual's recipe leaves GitHub's MCP tools read-only", async () => {
  const project = await testProject({ "src/team-guard.ts": RECIPE });
  const answerTo = async (tool) => {
    const input = JSON.stringify(toolInput(`mcp__github__${tool}`, {}, { cwd: project.path() }));
    project.write({ "input.json": input });
    return (await project.cli(["run", "src/team-guard.ts", "input.json"])).stdout;
  };
  expect(await answerTo("merge_pull_request")).toContain("This project forbids the tool");
  expect(await answerTo("get_issue")).not.toContain("forbids");
});

test("a file that may be read is not masked, but for what another secret file holds", async () => {
  const testKey = `sk_live_${"q7Zr2LmX9vKd4TbN8wYc1HsP"}`;
  const project = await testProject(
    {
      "src/guard.ts": `import { guard, recommended } from "@codex-kit/guards";
        const paths = ["**/.env.test", ".env.link"];
        export default guard(recommended({ except: [{ rule: "secrets.read", paths }] }));`,
      "api/.env.test": `API_KEY=${testKey}\nDB_PASSWORD=unripe-quince\nSMTP_PASSWORD=overripe-plum\n`,
      ".env": "SMTP_PASSWORD=overripe-plum\n",
    },
    { version: NEWEST },
  );
  symlinkSync(".env", project.path(".env.link"));

  const modelSaw = await turnOf(project, ["cat api/.env.test"]);
  expect(modelSaw).toContain(
    `API_KEY=${testKey}\\nDB_PASSWORD=unripe-quince\\nSMTP_PASSWORD=[masked]`,
  );
});
