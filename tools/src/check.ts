// Runs one tier of checks, and prints one line of totals. `npm test` is the default tier, and
// `npm run test:full` passes --full.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CODEX_VERSIONS, codexBinary, OLDEST, PINNED_VERSIONS } from "./codex.js";
import { ROOT, TEST_REPORTS } from "./paths.js";

const FULL_TIER_SUFFIX = ".full.test.ts";
const E2E_TESTS = "tools/e2e/test";

const totals = { passed: 0, failed: 0 };

function yarnSucceeds(args: string[], env = process.env): boolean {
  return spawnSync("yarn", args, { cwd: ROOT, env, stdio: "inherit" }).status === 0;
}

function check(...args: string[]): void {
  if (!yarnSucceeds(args)) totals.failed++;
}

/** Runs vitest with these arguments. Its report, with each test's time, is kept under `name`. */
function runTests(name: string, versions: string[], args: string[]): void {
  // Install Codex first, so that no test spends its time limit on a download.
  for (const version of versions) codexBinary(version);

  const reportPath = join(TEST_REPORTS, `${name}.json`);
  rmSync(reportPath, { force: true });
  const reporters = ["--reporter=default", "--reporter=json", `--outputFile=${reportPath}`];
  const env = { ...process.env, CODEX_KIT_VERSIONS: versions.join() };
  const succeeded = yarnSucceeds(["vitest", "run", ...reporters, ...args], env);

  const report = existsSync(reportPath) ? JSON.parse(readFileSync(reportPath, "utf8")) : {};
  const { numPassedTests = 0, numFailedTests = 0 } = report;
  totals.passed += numPassedTests;
  // A test file that cannot load fails the run without a failed test, so count it as one.
  totals.failed += succeeded ? 0 : Math.max(numFailedTests, 1);
}

/** The files of the default tier whose tests run once for each Codex version. */
function versionedTests(): string[] {
  return readdirSync(join(ROOT, E2E_TESTS))
    .filter((name) => name.endsWith(".test.ts") && !name.endsWith(FULL_TIER_SUFFIX))
    .map((name) => `${E2E_TESTS}/${name}`)
    .filter((path) => readFileSync(join(ROOT, path), "utf8").includes("CODEX_VERSIONS"));
}

function runDefaultTier(): void {
  check("biome", "ci", "--error-on-warnings", ".");
  check("turbo", "run", "typecheck", "--output-logs=errors-only");
  check("tsx", "tools/src/api.ts", "--check");
  check("tsx", "tools/src/docs.ts", "--check");
  runTests("default", CODEX_VERSIONS, ["--exclude", `**/*${FULL_TIER_SUFFIX}`]);
}

function runFullTier(): void {
  if (process.env.CODEX_KIT_VERSIONS) {
    runTests("full", CODEX_VERSIONS, [FULL_TIER_SUFFIX]);
    return;
  }
  runTests("full", PINNED_VERSIONS, [FULL_TIER_SUFFIX]);
  runTests("oldest-codex", [OLDEST], versionedTests());
}

if (process.argv.includes("--full")) runFullTier();
else runDefaultTier();
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 ? 1 : 0;
