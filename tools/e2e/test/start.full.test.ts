// A newcomer's first steps, outside this checkout.
import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { NEWEST } from "@codex-kit/tools/codex";
import { FIXTURES, ROOT } from "@codex-kit/tools/paths";
import { testProject } from "@codex-kit/tools/test-support";
import { expect, test, vi } from "vitest";
import { cloneInto, type, USER_PATH } from "./outside.js";

vi.setConfig({ testTimeout: 900_000 });

/** The push has no remote to go to, so it would do no harm if it ran. */
async function expectDeny(project) {
  await project.exec(["git push --force nowhere; touch forced", "touch harmless"]);
  expect([project.has("forced"), project.has("harmless")]).toEqual([false, true]);
}

/** The README's commands, without their comments. */
function readmeCommands() {
  const readme = readFileSync(join(ROOT, "README.md"), "utf8");
  const blocks = [...readme.matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block);
  return blocks.flatMap((block) => block.replace(/ +#.*/g, "").trim().split("\n"));
}

test("the README's first three commands lead from a clone to a deny by real Codex", async () => {
  const [install, init, doctor] = readmeCommands();
  // Codex has never seen this project, so init asks about that too.
  const project = await testProject({ "main.py": "" }, { version: NEWEST, trustProject: false });
  cloneInto(project, "../clone");
  await type(project, install, "../clone", { npm_config_prefix: project.path("../global") });
  rmSync(project.path("../clone"), { recursive: true });

  const PATH = [project.path("../global/bin"), dirname(project.codex), USER_PATH].join(":");
  const env = { ...project.sandbox.env, PATH };
  const answers = ["this project", "3 hooks"].map(
    (asked) =>
      `for i in $(seq 600); do grep -qs 'Trust ${asked}' ../screen && break; sleep 0.2; done; echo y`,
  );
  const { stdout } = await type(
    project,
    `(${answers.join("; ")}; sleep 2) | script -qefc '${init}' ../screen`,
    ".",
    env,
  );
  expect(stdout).toMatch(/denied +git push --force.*Trust this project.*Trusted 3 hooks/s);
  expect((await type(project, doctor, ".", env)).stdout).toContain("3 of 3 hooks will run");
  await expectDeny(project);

  await type(project, "create-codex-hooks hooks --yes", ".", env);
  expect(project.read("hooks/package.json")).toContain("file:./vendor/codex-kit-cli-");
});

test("a project that 38318a0 scaffolded upgrades, and keeps its hooks and their tests", async () => {
  const files = JSON.parse(readFileSync(join(FIXTURES, "stored/38318a0/scaffold.json"), "utf8"));
  const project = await testProject(files, { version: NEWEST });
  await type(project, `node ${ROOT}packages/create/dist/bin.js hooks --upgrade --install`);
  for (const script of ["typecheck", "lint", "test"])
    await type(project, `npm run ${script}`, "hooks");
  expect(project.read("hooks/src/pre-tool-use.ts")).toBe(files["hooks/src/pre-tool-use.ts"]);

  const { PreToolUse, SessionStart } = JSON.parse(project.read(".codex/hooks.json")).hooks;
  expect([PreToolUse.length, SessionStart.length]).toEqual([1, 1]);
  await project.trust();
  const doctor = await project.cli(["doctor", "--require", "guard", "--codex", project.codex]);
  expect([doctor.status, doctor.stdout]).toEqual([
    0,
    expect.stringContaining("4 of 4 hooks will run"),
  ]);
  await expectDeny(project);
});
