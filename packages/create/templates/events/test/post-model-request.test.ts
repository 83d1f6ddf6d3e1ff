import { hookInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/post-model-request.js";
import { journalIn, scratchFolder } from "./scratch.js";

test.each([
  [
    { status: "completed", token_usage: { total_tokens: 7 } },
    { event: "request completed", usage: { total_tokens: 7 } },
  ],
  [
    { status: "failed", error: "overloaded" },
    { event: "request failed", error: "overloaded" },
  ],
] as const)("notes %j", async (request, entry) => {
  const home = scratchFolder();
  expect((await runHook(hook, hookInput("PostModelRequest", request))).status).toBe("completed");
  expect(journalIn(home)).toMatchObject([entry]);
});
