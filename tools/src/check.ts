// `npm test`: the linter, the type checker, the API reports and every package's tests, then one line of totals.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, codexBinary } from "./codex.js";
import { ROOT, TEST_REPORTS } from "./paths.js";

function succeeds(...args: string[]): boolean {
  return spawnSync("yarn", args, { cwd: ROOT, stdio: "inherit" }).status === 0;
}

function total(field: "numPassedTests" | "numFailedTests"): number {
  const reports = readdirSync(TEST_REPORTS).map((name) =>
    JSON.parse(readFileSync(join(TEST_REPORTS, name), "utf8")),
  );
  return reports.reduce((sum, report) => sum + report[field], 0);
}

rmSync(TEST_REPORTS, { recursive: true, force: true });
mkdirSync(TEST_REPORTS, { recursive: true });
// Now, so that no test spends its time limit on a download.
for (const version of CODEX_VERSIONS) codexBinary(version);

const checks = [
  succeeds("biome", "ci", "--error-on-warnings", "."),
  succeeds("turbo", "run", "typecheck"),
  succeeds("tsx", "tools/src/api.ts", "--check"),
];
const testsRan = succeeds("turbo", "run", "test", "--continue", "--concurrency=1");

// A suite that cannot load has no failed test to count.
const failedTests = total("numFailedTests") || Number(!testsRan);
const failed = failedTests + checks.filter((passed) => !passed).length;
console.log(`${total("numPassedTests")} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
