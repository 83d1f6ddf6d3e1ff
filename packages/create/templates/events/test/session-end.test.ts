import { hookInput, runHook } from "@codex-kit/testing";
import { expect, test } from "vitest";
import hook from "../src/session-end.js";
import { journalIn, scratchFolder } from "./scratch.js";

test.each([
  ["saved.jsonl", [{ event: "session ended", session: "abc" }]],
  [null, []],
])("with the transcript %s, the journal is %j", async (transcript_path, journal) => {
  const home = scratchFolder();
  const verdict = await runHook(
    hook,
    hookInput("SessionEnd", { session_id: "abc", transcript_path }),
  );
  expect(verdict.status).toBe("completed");
  expect(journalIn(home)).toMatchObject(journal);
});
