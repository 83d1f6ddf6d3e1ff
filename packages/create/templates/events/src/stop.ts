import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { inSandbox, stopHook, stopOutput } from "@codex-kit/hooks";
import { changedThisTurn, projectRoot } from "@codex-kit/hooks/files";
import { maskSecrets } from "@codex-kit/hooks/secrets";
import { findCheck } from "./lib/check.js";

// The model can edit your scripts and tests, and a hook runs outside Codex's sandbox. So the check
// is put back inside it, under your permission profile. Set this to false if your check needs a
// port, the network or other folders.
export const USE_SANDBOX = true;

const CHECK_TIMEOUT = 300_000;
const REPORTED_CHARACTERS = 4000;

/** How Node, Go, Python and Java report that they may not open a port or a connection. */
const REFUSED_PORT =
  /(listen|connect) EPERM|(bind|socket|connect)[\s\S]{0,300}?operation not permitted/i;

function run(command: string[], cwd: string): SpawnSyncReturns<string> {
  const [program = "", ...args] = USE_SANDBOX ? inSandbox(command, cwd) : command;
  return spawnSync(program, args, {
    cwd,
    encoding: "utf8",
    timeout: CHECK_TIMEOUT,
    maxBuffer: 100_000_000,
    // On Windows, package managers and Codex are .cmd files, which only a shell can start.
    shell: process.platform === "win32",
  });
}

function outputOf({ stdout, stderr, error }: SpawnSyncReturns<string>): string {
  const parts = [stdout, stderr, error?.message].map((part) => maskSecrets(part ?? ""));
  return parts
    .map((part) => part.slice(-REPORTED_CHARACTERS).trim())
    .filter(Boolean)
    .join("\n");
}

// Keeps the model working while the check fails. Codex would let that go on for ever, so there is
// a cap.
export default stopHook(
  { maxContinuations: 3, timeout: CHECK_TIMEOUT + 10_000, statusMessage: "Checking" },
  async (input) => {
    // A turn that only looked at things cannot have broken any.
    const { files, opaque } = await changedThisTurn(input);
    if (files.length === 0 && opaque.length === 0) return;

    const root = projectRoot(input.cwd);
    const check = findCheck(root);
    if (!check) return;

    const command = [check.packageManager, "run", check.script];
    const result = run(command, root);
    if (result.status === 0) return;

    if (USE_SANDBOX && REFUSED_PORT.test(`${result.stdout}${result.stderr}`)) {
      const systemMessage = `This turn was not checked: Codex's sandbox refused \`${command.join(" ")}\` a port (see USE_SANDBOX in the Stop hook).`;
      return stopOutput({ systemMessage });
    }

    // If even this fails, the check never started, and the model can do nothing about that.
    const probe = run([check.packageManager, "--version"], root);
    if (probe.status !== 0) {
      const where = USE_SANDBOX ? " in Codex's sandbox (see USE_SANDBOX in the Stop hook)" : "";
      const message = `This turn was not checked: ${check.packageManager} could not start${where}.`;
      return stopOutput({ systemMessage: `${message}\n${outputOf(probe)}` });
    }
    return stopOutput({
      decision: "block",
      reason: `\`${command.join(" ")}\` fails. Fix it:\n${outputOf(result)}`,
    });
  },
);
