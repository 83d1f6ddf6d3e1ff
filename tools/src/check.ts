// `npm test` runs the linter, the type checker, the API reports and every package's tests, and
// prints one line of totals.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, codexBinary } from "./codex.js";
import { ROOT, TEST_REPORTS } from "./paths.js";

function yarnSucceeds(...args: string[]): boolean {
  return spawnSync("yarn", args, { cwd: ROOT, stdio: "inherit" }).status === 0;
}

/** Adds up the JSON reports that vitest wrote, one for each package. */
function countTests(): { passed: number; failed: number } {
  const totals = { passed: 0, failed: 0 };
  for (const name of readdirSync(TEST_REPORTS)) {
    const report = JSON.parse(readFileSync(join(TEST_REPORTS, name), "utf8"));
    totals.passed += report.numPassedTests;
    totals.failed += report.numFailedTests;
  }
  return totals;
}

rmSync(TEST_REPORTS, { recursive: true, force: true });
mkdirSync(TEST_REPORTS, { recursive: true });
// Install Codex first, so that no test spends its time limit on a download.
for (const version of CODEX_VERSIONS) codexBinary(version);

const checks = [
  yarnSucceeds("biome", "ci", "--error-on-warnings", "."),
  yarnSucceeds("turbo", "run", "typecheck"),
  yarnSucceeds("tsx", "tools/src/api.ts", "--check"),
];
const testsSucceeded = yarnSucceeds("turbo", "run", "test", "--continue", "--concurrency=1");

const totals = countTests();
// A test file that cannot load fails the run without a failed test, so count it as one.
if (!testsSucceeded && totals.failed === 0) totals.failed = 1;
totals.failed += checks.filter((succeeded) => !succeeded).length;
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 ? 1 : 0;
