import { hookInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/subagent-start.js";
import { scratchRepository } from "./scratch.js";

test("passes on the project's rules", async () => {
  const cwd = scratchRepository({ ".codex/subagents.md": "Never commit.\n" });
  expect((await runHook(hook, hookInput("SubagentStart", { cwd }))).context).toBe("Never commit.");
});

test("says nothing without them", async () => {
  const verdict = await runHook(hook, hookInput("SubagentStart", { cwd: scratchRepository() }));
  expect(verdict).toEqual({ status: "completed", decision: "none" });
});
