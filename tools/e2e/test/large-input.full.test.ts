import { runTurn } from "@codex-kit/testing/driver";
import { CODEX_VERSIONS } from "@codex-kit/tools/codex";
import { guardSource, testProject } from "@codex-kit/tools/test-support";
import { expect, test } from "vitest";
import { started } from "./try-both.js";

test.each(CODEX_VERSIONS)("a deny survives 50 MB on stdin under Codex %s", async (version) => {
  const project = await testProject({ "src/guard.ts": guardSource("{}") }, { version });
  const server = await started(project);
  project.sandbox.model.play([
    {
      items: [
        {
          type: "custom_tool_call",
          name: "apply_patch",
          input: `*** Begin Patch\n*** Add File: denied\n+${"x".repeat(5e7)}\n*** End Patch`,
        },
      ],
    },
  ]);
  const { hooks } = await runTurn(server, project.path(), { timeout: 110_000 });
  expect(hooks[0]).toMatchObject({ status: "blocked", reason: "No." });
  expect(project.has("denied")).toBe(false);
});
