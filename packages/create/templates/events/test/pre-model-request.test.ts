import { hookInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/pre-model-request.js";
import { journalIn, scratchFolder } from "./scratch.js";

test.each([
  [1, []],
  [2, [{ event: "retry", attempt: 2 }]],
])("after attempt %i, the journal is %j", async (attempt_number, journal) => {
  const home = scratchFolder();
  expect((await runHook(hook, hookInput("PreModelRequest", { attempt_number }))).status).toBe(
    "completed",
  );
  expect(journalIn(home)).toMatchObject(journal);
});
