import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { meetsMinimumVersion } from "@codex-kit/protocol";
import { type CodexExit, type Sandbox, withSandbox } from "@codex-kit/testing/driver";
import { codexBinary } from "../codex.js";
import { execScenarios, type Scenario } from "./exec-scenarios.js";
import { jsonLines, type Recorder, scrub } from "./recording.js";

/** A recorded run. `answer` is what `-o` held afterwards, or null with no such file. */
export interface ExecRecording extends CodexExit {
  name: string;
  stdout: string;
  answer: string | null;
}

/** Each scenario's stdout, and an index of how Codex itself said that it ended. */
export const recordExec: Recorder = async (version) => {
  const runs: ExecRecording[] = [];
  for (const [name, scenario] of Object.entries(execScenarios())) {
    if (scenario.since && !meetsMinimumVersion(version, scenario.since)) continue;
    runs.push(...(await playScenario(version, name, scenario)));
  }
  return {
    ...Object.fromEntries(runs.map(({ name, stdout }) => [`${name}.jsonl`, stdout])),
    "index.ndjson": jsonLines(runs.map(({ stdout: _inItsOwnFile, ...run }) => run)),
  };
};

export function playScenario(
  version: string,
  name: string,
  scenario: Scenario,
): Promise<ExecRecording[]> {
  return withSandbox({ codex: codexBinary(version), config: scenario.config }, (sandbox) =>
    playIn(sandbox, name, scenario),
  );
}

export async function playIn(
  sandbox: Sandbox,
  name: string,
  scenario: Scenario,
): Promise<ExecRecording[]> {
  const { runs = [["go"]], files = {} } = scenario;
  sandbox.write(files);
  scenario.prepare?.(sandbox);
  sandbox.model.play(scenario.script);
  const answerFile = join(sandbox.root, "answer");
  const options = [
    "--json",
    "--skip-git-repo-check",
    "-o",
    answerFile,
    "-s",
    scenario.readOnly ? "read-only" : "danger-full-access",
  ];
  if (existsSync(join(sandbox.project, ".codex/hooks.json")))
    options.push("--dangerously-bypass-hook-trust");
  const recordings: ExecRecording[] = [];
  for (const [index, args] of runs.entries()) {
    const thread = /"thread_id":"([^"]+)"/.exec(recordings[0]?.stdout ?? "")?.[1] ?? "";
    const codex = sandbox.run([
      "exec",
      ...options,
      ...args.map((arg) => (arg === "THREAD" ? thread : arg)),
    ]);
    await scenario.during?.(codex, sandbox);
    const { stdout, stderr, ...exit } = await codex;
    recordings.push({
      name: runs.length > 1 ? `${name}-${index + 1}` : name,
      ...exit,
      answer: existsSync(answerFile) ? scrub(readFileSync(answerFile, "utf8"), sandbox) : null,
      stdout: scrub(stdout, sandbox),
      stderr: scrub(stderr, sandbox),
    });
    rmSync(answerFile, { force: true });
  }
  return recordings;
}
