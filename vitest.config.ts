import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// `npm test` runs vitest here. A workspace runs it in its own folder, and finds this file above it.
export default defineConfig({
  test: {
    include: ["test/**/*.test.ts", "{packages/*,tools,tools/e2e}/test/**/*.test.ts"],
    // Many tests start real Codex or a package manager, on machines with two cores.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    // A test that waits for a timer or a child process leaves its core to another.
    maxWorkers: availableParallelism() + 2,
    // No test may write to the decision log of whoever runs it. A throwaway home has its own.
    env: { CODEX_KIT_DECISIONS: "off" },
    // Node loads the built packages itself, which is much quicker than transforming them again.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
  },
});
