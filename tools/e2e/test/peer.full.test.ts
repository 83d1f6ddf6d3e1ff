// This installs the real `@goodfoot/codex-hooks`.

import { projectFor, simpleGuard } from "@codex-kit/tools/bench/guards";
import { expect, onTestFinished, test } from "vitest";

test.each([[".codex/hooks.json"], ["plugin/hooks/hooks.json", "--plugin-root"]])(
  "what the peer built into %s is taken over",
  { timeout: 300_000 },
  async (output, ...flags) => {
    const project = await projectFor("peer", { "src/guard.ts": simpleGuard("peer") });
    onTestFinished(() => project.sandbox.dispose());
    const peer = project.path("node_modules/.bin/codex-hooks");
    const args = ["-i", "src/*.ts", "-o", output, "--stable-names", ...flags];
    expect((await project.run(process.execPath, [peer, ...args])).status).toBe(0);

    project.write({ "src/guard.ts": simpleGuard("ours") });
    const { stdout } = await project.build(...args);
    const groups = JSON.parse(project.read(output)).hooks.PreToolUse;
    expect(groups.flatMap(({ hooks }) => hooks)).toHaveLength(1);
    expect(project.read(/\S+guard\.mjs/.exec(stdout)[0])).toMatch(/^\/\/ Built by codex-kit/);
  },
);
