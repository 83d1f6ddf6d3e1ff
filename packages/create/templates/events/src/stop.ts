import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stopHook, stopOutput } from "@codex-kit/hooks";
import { projectRoot } from "@codex-kit/hooks/files";

const CHECK_TIMEOUT = 300_000;

/** Change this if your project is checked another way. */
function checkCommand(root: string): string | undefined {
  const path = join(root, "package.json");
  const { scripts = {} } = existsSync(path)
    ? JSON.parse(new TextDecoder().decode(readFileSync(path)))
    : {};
  return scripts.check ? "npm run check" : scripts.test ? "npm test" : undefined;
}

// Keeps the model working while the check fails. Codex would let that go on for ever, so there is a cap.
export default stopHook(
  { maxContinuations: 3, timeout: CHECK_TIMEOUT + 10_000, statusMessage: "Checking" },
  (input) => {
    const cwd = projectRoot(input.cwd);
    const command = checkCommand(cwd);
    if (!command) return;
    const options = { cwd, shell: true, timeout: CHECK_TIMEOUT, maxBuffer: 100_000_000 };
    const { status, stdout } = spawnSync(`${command} 2>&1`, options);
    if (status === 0) return;
    return stopOutput({
      decision: "block",
      reason: `\`${command}\` fails. Fix it:\n${String(stdout).slice(-4000)}`,
    });
  },
);
