import { hookInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/post-compact.js";

test("warns after an automatic compaction", async () => {
  expect(
    (await runHook(hook, hookInput("PostCompact", { trigger: "auto" }))).systemMessage,
  ).toContain("summarised");
});

test("is silent after a manual one", async () => {
  const verdict = await runHook(hook, hookInput("PostCompact", { trigger: "manual" }));
  expect(verdict).toEqual({ status: "completed", decision: "none" });
});
