// Times `codex-kit decisions` on a long log, and checks that its memory does not grow with the log.
import { spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { bashInput } from "@codex-kit/testing";
import { CLI } from "../paths.js";
import type { Project } from "../project.js";
import { buildWith, projectFor, scaffoldedGuard } from "./guards.js";
import { BARE_ENV, show } from "./measure.js";

const BATCH = 100_000;
const SIZES = [100_000, 1_000_000];
const LOG_FILE = "log/decisions-000001.jsonl";

/** A preload that prints the process's peak memory, in kB, to stderr. */
const PRINT_PEAK =
  "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";

function runNode(project: Project, args: string[], input = ""): { stdout: string; stderr: string } {
  const env = { ...BARE_ENV, CODEX_KIT_DECISIONS: project.path("log") };
  return spawnSync(process.execPath, args, { cwd: project.path(), env, input, encoding: "utf8" });
}

/** Has the real guard deny one call, and returns the line that it logged. */
function loggedLine(project: Project): string {
  const input = bashInput("git push --force origin main", { cwd: project.path() });
  runNode(project, [".codex/bin/guard.mjs"], JSON.stringify(input));
  return project.read(LOG_FILE);
}

export async function benchDecisions(): Promise<void> {
  const project = await projectFor("ours", { "src/guard.ts": scaffoldedGuard() });
  const times: Record<string, number> = {};
  const peaks: Record<string, number> = {};
  try {
    buildWith("ours", project, "--stable-names");
    const batch = loggedLine(project).repeat(BATCH);
    project.write({ [LOG_FILE]: "" });
    let records = 0;
    for (const size of SIZES) {
      for (; records < size; records += BATCH) appendFileSync(project.path(LOG_FILE), batch);

      const started = performance.now();
      const { stdout, stderr } = runNode(project, ["--import", PRINT_PEAK, CLI, "decisions"]);
      const count = size.toLocaleString("en-US");
      times[`${count} records`] = performance.now() - started;
      peaks[`${count} records`] = Number(stderr) / 1000;
      if (!stdout.includes(`of ${size} decisions`))
        throw new Error(`Expected ${count} records in:\n${stdout}`);
    }
  } finally {
    await project.sandbox.dispose();
  }
  show("codex-kit decisions", "ms", times, "100,000 records");
  show("Its peak memory", "MB", peaks, "100,000 records");
}
