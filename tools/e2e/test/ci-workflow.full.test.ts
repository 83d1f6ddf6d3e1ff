import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { say, shell } from "@codex-kit/testing";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { CLI, ROOT } from "@codex-kit/tools/paths";
import { guardSource, testProject } from "@codex-kit/tools/test-support";
import { load } from "js-yaml";
import { describe, expect, test } from "vitest";

const page = readFileSync(join(ROOT, "docs/ci.md"), "utf8");
const { steps, env: jobEnv } = load(/^```yaml\n(.*?)^```/ms.exec(page)[1]).jobs.codex;
const shellSteps = steps.filter((step) => step.run && step.name !== "Set up the runner");
const artifactPath = steps.at(-1).with.path;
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
  return env;
}

/** Runs the shell steps as GitHub does: with `bash -e`, and after a failure only if told to. */
async function runJob(project, script) {
  const runnerEnv = setUpRunner(project);
  const context = {
    "secrets.CODEX_API_KEY": "not-a-key",
    "inputs.task": TASK,
    "runner.temp": runnerEnv.RUNNER_TEMP,
  };
  const expand = (text) => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => context[name]);
  project.sandbox.model.play(script);

  const failures = [];
  for (const step of shellSteps) {
    if (failures.length > 0 && step.if !== "always()") continue;
    const env = {
      ...runnerEnv,
      ...jobEnv,
      ...parseEnv(readFileSync(runnerEnv.GITHUB_ENV, "utf8")),
    };
    for (const [name, value] of Object.entries(step.env ?? {})) env[name] = expand(value);
    const { status, output } = await project.run("bash", ["-e", "-c", expand(step.run)], { env });
    if (status !== 0) failures.push({ step: step.name, status, output });
  }
  const summary = readFileSync(runnerEnv.GITHUB_STEP_SUMMARY, "utf8");
  return { failures, summary, artifact: expand(artifactPath) };
}

describe.each(CODEX_VERSIONS)("the workflow with Codex %s", (version) => {
  async function checkout(sourceName = "guard.ts") {
    const files = { [`src/${sourceName}`]: guardSource() };
    const project = await testProject(files, { version, trustProject: false });
    await project.build();
    return project;
  }

  test("passes a clean run, and gives the task to the model as text", async () => {
    const project = await checkout();
    const job = await runJob(project, [say("All is well.")]);
    expect(job.failures).toEqual([]);
    expect(job.summary).toMatch(/Codex run: completed.*All is well\./s);
    expect(JSON.stringify(project.sandbox.model.requests)).toContain(JSON.stringify(TASK));
    expect(project.has("injected")).toBe(false);
  });

  test("fails a run with a deny, and keeps the log", async () => {
    const project = await checkout();
    const job = await runJob(project, [shell("touch denied")]);
    expect(job.failures).toMatchObject([{ step: "Run Codex", status: 4 }]);
    expect(job.summary).toMatch(/Not passed.*1 denied/);
    expect(job.summary).toContain("`denied` by `guard.ts`: `touch denied`");

    const env = { CODEX_KIT_DECISIONS: job.artifact };
    expect((await project.cli(["decisions", "--all"], { env })).stdout).toContain("touch denied");
  });

  test("fails a run whose turn failed", async () => {
    const job = await runJob(await checkout(), [{ status: 429, body: {} }]);
    expect(job.failures).toMatchObject([{ step: "Run Codex", status: 1 }]);
    expect(job.summary).toMatch(/Codex run: failed.*rate_limited/s);
  });

  test("does not start Codex without the guard", async () => {
    const project = await checkout("other.ts");
    const job = await runJob(project, []);
    expect(job.failures).toMatchObject([{ step: "Check that the guard will run", status: 1 }]);
    expect(project.sandbox.model.requests).toEqual([]);
  });
});
