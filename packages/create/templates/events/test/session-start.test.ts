import { hookInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/session-start.js";
import { scratchFolder, scratchRepository } from "./scratch.js";

test("tells the model what is uncommitted", async () => {
  const verdict = await runHook(
    hook,
    hookInput("SessionStart", { cwd: scratchRepository({ "draft.md": "" }) }),
  );
  expect(verdict).toMatchObject({
    status: "completed",
    context: expect.stringContaining("draft.md"),
  });
});

test("says nothing outside a repository", async () => {
  const verdict = await runHook(hook, hookInput("SessionStart", { cwd: scratchFolder() }));
  expect(verdict).toEqual({ status: "completed", decision: "none" });
});
