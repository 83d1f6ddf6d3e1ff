import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Sandbox, withSandbox } from "@codex-kit/testing/driver";
import { codexBinary } from "../codex.js";
import { hooksJson, type Recorder, scrub } from "./recording.js";
import { SESSION_SCENARIOS, type SessionScenario } from "./session-scenarios.js";

/** Instructions are most of a short session, so Codex is asked to leave out those that it can. */
const SHORT_INSTRUCTIONS = [
  'model_instructions_file="instructions.md"',
  "include_permissions_instructions=false",
  "skills.include_instructions=false",
  "skills.bundled.enabled=false",
];

const BLOCK_STOP_ONCE =
  "cat >/dev/null; rm block-stop 2>/dev/null || exit 0; echo Go on. >&2; exit 2";

/** Each scenario's session files, and what a PreToolUse hook was given while they were written. */
export const recordSessions: Recorder = async (version) => {
  const files: Record<string, string> = {};
  let hookInputs = "";
  for (const scenario of SESSION_SCENARIOS) {
    const config = [...SHORT_INSTRUCTIONS, ...(scenario.config ?? [])];
    await withSandbox({ codex: codexBinary(version), config }, async (sandbox) => {
      const log = installHooks(sandbox);
      await scenario.play(sandbox);
      Object.assign(files, sessionFilesOf(scenario, sandbox));
      hookInputs += scrub(readFileSync(log, "utf8"), sandbox);
    });
  }
  return { ...files, "hook-inputs.ndjson": hookInputs };
};

/** Returns the path of the file in which the PreToolUse hook saves its inputs. */
function installHooks(sandbox: Sandbox): string {
  const log = join(sandbox.project, "inputs.ndjson");
  const script = join(sandbox.project, "hook.sh");
  sandbox.write({
    "instructions.md": "Be brief.",
    "inputs.ndjson": "",
    "hook.sh": readFileSync(new URL("session-hook.sh", import.meta.url)),
    ".codex/hooks.json": hooksJson({
      PreToolUse: `sh "${script}" "${log}"`,
      Stop: BLOCK_STOP_ONCE,
    }),
  });
  return log;
}

function sessionFilesOf(scenario: SessionScenario, sandbox: Sandbox): Record<string, string> {
  const folder = join(sandbox.codexHome, "sessions");
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => basename(path).startsWith("rollout-"))
    .sort();
  if (paths.length !== scenario.threads.length) {
    throw new Error(`Expected files for ${scenario.threads.join(", ")}, but found ${paths}.`);
  }
  const files: Record<string, string> = {};
  for (const [index, path] of paths.entries()) {
    const name = scenario.threads[index];
    if (name) files[`${name}.jsonl`] = scrub(readFileSync(join(folder, path), "utf8"), sandbox);
  }
  return files;
}
