// The scaffolded Stop hook under real Codex, with Codex's real sandbox.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { patch, runCodexTurn, say, shell } from "@codex-kit/testing";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { ROOT } from "@codex-kit/tools/paths";
import { Project } from "@codex-kit/tools/project";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";

const template = (path) =>
  readFileSync(join(ROOT, "packages/create/templates/events", path), "utf8");
const SOURCES = ["src/stop.ts", "src/lib/check.ts"];

// Each run leaves a mark in the project. It leaves a second one if it can write to .git, which
// the sandbox keeps read-only.
const CHECK = `echo run >> runs.log
touch .git/mark 2>/dev/null && touch unconfined
test ! -e broken.txt || { echo "Remove broken.txt"; exit 1; }`;

const [, PROFILE] = /```toml\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/security.md"), "utf8"));

const edit = (line) => patch(`*** Begin Patch\n${line}\n*** End Patch\n`);
const bash = (command) => shell(command, { login: false });

describe.each(CODEX_VERSIONS)("Codex %s", (version) => {
  let project: Project;
  beforeAll(async () => {
    const files = {
      ...Object.fromEntries(SOURCES.map((path) => [path, template(path)])),
      "package.json": JSON.stringify({ scripts: { check: "sh check.sh" } }),
      "check.sh": CHECK,
    };
    project = await Project.create(files, { version });
    await project.build("-i", "src/stop.ts");
  });
  afterAll(() => project.sandbox.dispose());

  const turn = (steps) => runCodexTurn({ project: project.path(), codex: project.codex, steps });

  test("a turn that only reads is not checked", async () => {
    const { hooks, changedFiles } = await turn([bash("ls && cat package.json | head -n 1")]);
    expect(hooks).toMatchObject([{ event: "Stop", status: "completed" }]);
    expect(changedFiles).toEqual([]);
  });

  test("a turn that changes a file goes on until the check passes in the sandbox", async () => {
    const steps = [edit("*** Add File: broken.txt\n+x"), say("Done?"), bash("rm broken.txt")];
    const { hooks, changedFiles } = await turn(steps);
    expect(hooks).toMatchObject([
      { status: "blocked", reason: expect.stringContaining("Remove broken.txt") },
      { status: "completed" },
    ]);
    expect(changedFiles).toEqual(["runs.log"]);
  });

  test("the check runs under the manual's permission profile", async () => {
    project.write({
      ".codex/config.toml": PROFILE,
      ".env": "overripe plum",
      ".env.local": "overripe plum",
      "check.sh": "cat .env .env.local; echo run >> runs.log; exit 1",
    });
    onTestFinished(() => project.write({ ".codex/config.toml": "", "check.sh": CHECK }));
    const { modelSaw, changedFiles } = await turn([bash("cat .env; touch made.txt")]);
    expect(modelSaw).toContain("Fix it");
    expect(modelSaw).not.toContain("overripe");
    expect(changedFiles).toEqual(["made.txt", "runs.log"]);
  });

  test("what the check prints of .env is masked", async () => {
    project.write({
      ".env": "SMTP_PW=overripe-plum",
      "check.sh": '. ./.env; echo "saw $SMTP_PW"; exit 1',
    });
    onTestFinished(() => project.write({ "check.sh": CHECK }));
    const { modelSaw } = await turn([bash("touch made.txt")]);
    expect(modelSaw).toContain("saw [masked]");
    expect(modelSaw).not.toContain("overripe");
  });

  test("a port that the sandbox refuses is for the user, and not for the model", async () => {
    project.write({
      "check.sh": `node -e 'require("net").createServer().listen(0, "127.0.0.1").unref()'`,
    });
    onTestFinished(() => project.write({ "check.sh": CHECK }));
    const { hooks } = await turn([bash("touch made.txt")]);
    expect(hooks).toMatchObject([
      { status: "completed", systemMessage: expect.stringMatching(/not checked.*a port/) },
    ]);
  });

  test("one line takes the check out of the sandbox", async () => {
    const source = template("src/stop.ts").replace("USE_SANDBOX = true", "USE_SANDBOX = false");
    project.write({ "src/stop.ts": source });
    await project.build("-i", "src/stop.ts");
    const { changedFiles } = await turn([bash("sh -c 'touch made.txt'")]);
    expect(changedFiles).toEqual(["made.txt", "runs.log", "unconfined"]);
  });
});
