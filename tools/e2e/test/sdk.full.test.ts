import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { readRun, totalTokens } from "@codex-kit/protocol";
import { say, shell } from "@codex-kit/testing";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { codexSdkFolder } from "@codex-kit/tools/codex-sdk";
import { ROOT } from "@codex-kit/tools/paths";
import { testProject } from "@codex-kit/tools/test-support";
import { describe, expect, test } from "vitest";

async function startThread(version, steps) {
  const { Codex } = await import(join(codexSdkFolder(), "dist/index.js"));
  const project = await testProject({}, { version });
  project.sandbox.model.play(steps);
  const codex = new Codex({ codexPathOverride: project.codex, env: project.sandbox.env });
  return codex.startThread({ workingDirectory: project.path(), sandboxMode: "danger-full-access" });
}

describe.each(CODEX_VERSIONS)("the SDK's events from Codex %s", (version) => {
  test("are summarised as they are", async () => {
    const thread = await startThread(version, [shell("echo hi", { login: false }), say("Hello.")]);
    const run = await readRun((await thread.runStreamed("go")).events);
    expect(run).toMatchObject({
      status: "completed",
      result: "Hello.",
      threadId: thread.id,
      commands: [{ exit_code: 0, aggregated_output: "hi\n" }],
      problems: [],
    });
    expect(totalTokens(run.usage)).toBe(220);
  });

  test("give a failed turn its kind, although the SDK throws after it", async () => {
    const thread = await startThread(version, [{ status: 429, body: {} }]);
    expect(await readRun((await thread.runStreamed("go")).events)).toMatchObject({
      status: "failed",
      failure: { kind: "rate_limited", retryable: true },
    });
  });

  test("pass on the SDK's error when Codex does not start", async () => {
    const thread = await startThread(version, []);
    const { events } = await thread.runStreamed("");
    await expect(readRun(events)).rejects.toThrow(/exited with code 1/);
  });
});

test("the SDK's types fit readRun and parseRun with no cast", async () => {
  const source = `
    import { parseRun, readRun } from "@codex-kit/protocol";
    import type { Thread, ThreadEvent } from "@openai/codex-sdk";
    declare const thread: Thread;
    declare const events: ThreadEvent[];
    await readRun((await thread.runStreamed("go")).events);
    parseRun(events);`;
  const project = await testProject({ "use.mts": source });
  mkdirSync(project.path("node_modules/@openai"), { recursive: true });
  symlinkSync(codexSdkFolder(), project.path("node_modules/@openai/codex-sdk"));
  symlinkSync(join(ROOT, "node_modules/@codex-kit"), project.path("node_modules/@codex-kit"));

  const flags = ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", "use.mts"];
  const compiled = await project.run(join(ROOT, "node_modules/.bin/tsc"), flags);
  expect(compiled).toMatchObject({ output: "", status: 0 });
});
