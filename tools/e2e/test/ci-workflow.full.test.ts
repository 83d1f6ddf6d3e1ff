import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { patch, say, shell } from "@codex-kit/testing";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { CLI, ROOT } from "@codex-kit/tools/paths";
import { hookSource, testProject } from "@codex-kit/tools/test-support";
import { load } from "js-yaml";
import { describe, expect, test } from "vitest";

const page = readFileSync(join(ROOT, "docs/ci.md"), "utf8");
const [workflow, shortSteps] = [...page.matchAll(/^```yaml\n(.*?)^```/gms)].map(([, text]) =>
  load(text),
);
const { steps: longForm, env: jobEnv } = workflow.jobs.codex;
const homeStep = longForm.findIndex(({ name }) => name?.startsWith("Give Codex a home"));
const shortForm = [...longForm.slice(0, homeStep + 1), ...shortSteps];
const artifactPath = longForm.at(-1).with.path;
const API_KEY = "made-up-Zq81xT55mmLw";
const TASK = '--fix "$(touch injected)"';

/** Stands in for the step that sets up the runner, and points Codex at the scripted model. */
function setUpRunner(project) {
  const temp = join(project.sandbox.root, "runner");
  const bin = join(temp, "bin");
  mkdirSync(bin, { recursive: true });
  symlinkSync(project.codex, join(bin, "codex"));
  const launcher = `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`;
  writeFileSync(join(bin, "codex-kit"), launcher, { mode: 0o755 });

  mkdirSync(join(temp, "codex-home"));
  const offlineConfig = readFileSync(join(project.sandbox.codexHome, "config.toml"));
  writeFileSync(join(temp, "codex-home/config.toml"), offlineConfig);

  const env = {
    PATH: `${bin}:${process.env.PATH}`,
    RUNNER_TEMP: temp,
    GITHUB_ENV: join(temp, "env"),
    GITHUB_STEP_SUMMARY: join(temp, "summary.md"),
  };
  writeFileSync(env.GITHUB_ENV, "");
  writeFileSync(env.GITHUB_STEP_SUMMARY, "");
  return env;
}

/** Runs the shell steps as GitHub does: with `bash -e`, and after a failure only if told to. */
async function runJob(project, script, steps = longForm) {
  const runnerEnv = setUpRunner(project);
  const context = {
    "secrets.CODEX_API_KEY": API_KEY,
    "inputs.task": TASK,
    "runner.temp": runnerEnv.RUNNER_TEMP,
  };
  const expand = (text) => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => context[name]);
  project.sandbox.model.play(script);

  const failures = [];
  let log = "";
  for (const step of steps) {
    if (!step.run || step.name === "Set up the runner") continue;
    if (failures.length > 0 && step.if !== "always()") continue;
    const env = {
      ...runnerEnv,
      ...jobEnv,
      ...parseEnv(readFileSync(runnerEnv.GITHUB_ENV, "utf8")),
    };
    for (const [name, value] of Object.entries(step.env ?? {})) env[name] = expand(value);
    const { status, output } = await project.run("bash", ["-e", "-c", expand(step.run)], { env });
    log += output;
    if (status !== 0) failures.push({ step: step.name, status, output });
  }
  const summary = readFileSync(runnerEnv.GITHUB_STEP_SUMMARY, "utf8");
  const folder = expand(artifactPath);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const files = names.map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  return { failures, log, summary, artifact: Object.fromEntries(files) };
}

const GUARD = `import { forbid, guard } from "@codex-kit/guards";
export default guard([forbid("npm publish")]);`;
const PROFILE = `default_permissions = "kit"
[permissions.kit]
extends = ":workspace"
[permissions.kit.filesystem.":workspace_roots"]
"private.txt" = "deny"
`;
const patchOf = (...lines) => patch(["*** Begin Patch", ...lines, "*** End Patch\n"].join("\n"));

describe.each(CODEX_VERSIONS)("the workflow with Codex %s", (version) => {
  async function checkout(files = { "src/guard.ts": GUARD }) {
    const project = await testProject(
      { "a.txt": "one\n", ...files },
      { version, trustProject: false },
    );
    if (project.has("src")) await project.build();
    project.git("add", "--all");
    project.git("commit", "--quiet", "--message", "Start");
    return project;
  }

  test("passes a clean run, gives the task as text, and keeps a masked record", async () => {
    const project = await checkout();
    const job = await runJob(project, [
      shell("sed -i s/one/two/ a.txt"),
      patchOf("*** Add File: key.txt", `+${API_KEY}`, "*** Add File: .env.ci", "+PLAIN=hush"),
      say("All is well."),
    ]);
    expect(job.failures).toEqual([]);
    expect(job.summary).toMatch(/Codex run: completed.*All is well\..*`changed` `\S+a\.txt`/s);
    expect(JSON.stringify(project.sandbox.model.requests)).toContain(JSON.stringify(TASK));
    expect(project.has("injected")).toBe(false);

    expect(Object.keys(job.artifact)).toEqual(["changes.diff", "summary.md", "transcript.md"]);
    expect(job.artifact["changes.diff"]).toMatch(/-one\n\+two\n.*key\.txt\n.*\n\+\[masked\]/s);
    expect(job.artifact["transcript.md"]).toContain("sed -i s/one/two/ a.txt");
    expect(JSON.stringify(job)).not.toMatch(new RegExp(`${API_KEY}|hush`));
  });

  test("fails a run with a deny, and keeps Codex's stderr from the runner", async () => {
    const mismatch = patchOf("*** Update File: a.txt", "@@", "-absent", "-::warning::x", "+two");
    const job = await runJob(await checkout(), [shell("npm publish --dry-run"), mismatch]);
    expect(job.failures).toMatchObject([{ step: "Run Codex", status: 4 }]);
    expect(job.summary).toMatch(/Not passed.*1 denied/);
    expect(job.artifact["transcript.md"]).toMatch(/npm publish.*\n```\n\n- `denied` by `guard\.ts/);
    expect(job.log).not.toMatch(/^\s*::warning::/m);
  });

  test("honours the project's permission profile", async () => {
    const files = { "src/guard.ts": GUARD, ".codex/config.toml": PROFILE, "private.txt": "hush" };
    const project = await checkout(files);
    await runJob(project, [shell("cat private.txt"), shell("touch made")]);
    expect(JSON.stringify(project.sandbox.model.requests)).not.toContain("hush");
    expect(project.has("made")).toBe(true);
  });

  test("does not start Codex without the guard", async () => {
    const project = await checkout({ "src/other.ts": hookSource("PreToolUse") });
    const job = await runJob(project, []);
    expect(job.failures).toMatchObject([{ step: "Check that the guard will run", status: 1 }]);
    expect(project.sandbox.model.requests).toEqual([]);
  });

  test.each([
    ["passes a clean run", [shell("touch made")], [], /`changed` `\S+made`/],
    ["fails a refused write", [shell("touch .git/made")], [4], /Not passed.*1 refused/],
    ["fails a failed turn", [{ status: 429, body: {} }], [1], /failed.*rate_limited/s],
  ])("without hooks, it %s", async (_name, script, statuses, summary) => {
    const job = await runJob(await checkout({}), script, shortForm);
    expect(job.failures.map(({ status }) => status)).toEqual(statuses);
    expect(job.summary).toMatch(summary);
  });
});
