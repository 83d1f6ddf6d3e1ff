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

/** Records each scenario's stdout, and an index of how Codex itself said that each run ended. */
export const recordExec: Recorder = async (version) => {
  const files: Record<string, string> = {};
  const index: object[] = [];
  for (const [name, scenario] of Object.entries(execScenarios())) {
    if (scenario.since && !meetsMinimumVersion(version, scenario.since)) continue;
    for (const { stdout, ...ending } of await playScenario(version, name, scenario)) {
      files[`${ending.name}.jsonl`] = stdout;
      index.push(ending);
    }
  }
  files["index.ndjson"] = jsonLines(index);
  return files;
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

/** Plays a scenario in a sandbox that the caller has set up, and returns each of its runs. */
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
  const options = execOptions(sandbox, scenario, answerFile);

  const recordings: ExecRecording[] = [];
  for (const [index, args] of runs.entries()) {
    const firstThreadId = threadIdIn(recordings[0]?.stdout ?? "");
    const filledArgs = args.map((arg) => (arg === "THREAD" ? firstThreadId : arg));
    const codex = sandbox.run(["exec", ...options, ...filledArgs]);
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

function execOptions(sandbox: Sandbox, scenario: Scenario, answerFile: string): string[] {
  const sandboxMode = scenario.readOnly ? "read-only" : "danger-full-access";
  const options = ["--json", "--skip-git-repo-check", "-o", answerFile, "-s", sandboxMode];
  const hasHooks = existsSync(join(sandbox.project, ".codex/hooks.json"));
  if (hasHooks) options.push("--dangerously-bypass-hook-trust");
  return options;
}

/** The recorder does not use our parser, since the recordings are what the parser is judged by. */
function threadIdIn(stdout: string): string {
  return /"thread_id":"([^"]+)"/.exec(stdout)?.[1] ?? "";
}
