import { hookInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/interrupt.js";
import { scratchRepository } from "./scratch.js";

test("shows uncommitted files", async () => {
  const cwd = scratchRepository({ "half.ts": "" });
  expect((await runHook(hook, hookInput("Interrupt", { cwd }))).systemMessage).toContain("half.ts");
});

test("is silent when there are none", async () => {
  const verdict = await runHook(hook, hookInput("Interrupt", { cwd: scratchRepository() }));
  expect(verdict).toEqual({ status: "completed", decision: "none" });
});
