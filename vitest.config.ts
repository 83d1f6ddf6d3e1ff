import { basename, join } from "node:path";
import { defineConfig } from "vitest/config";
import { TEST_REPORTS } from "./tools/src/paths.js";

// Each workspace runs vitest in its own folder, and finds this file above it.
export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Many tests start real Codex or a package manager, on machines with two cores.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    // No test may write to the decision log of whoever runs it. A throwaway home has its own.
    env: { CODEX_KIT_DECISIONS: "off" },
    reporters: [
      "default",
      ["json", { outputFile: join(TEST_REPORTS, `${basename(process.cwd())}.json`) }],
    ],
  },
});
