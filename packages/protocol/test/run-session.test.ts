// Streams and sessions that do not fit together. Those that do are tested under real Codex.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parseRun } from "../src/index.js";
import { readRunWithSession } from "../src/node/index.js";
import { recorded } from "./recordings.js";
import { event, functionCall, meta } from "./session-lines.js";

const FAILED_RUN = recorded("http-500");
const { threadId, failure } = parseRun(FAILED_RUN);

const failedTurn = (id, message, ...records) => [
  event("task_started", { turn_id: id }),
  ...records,
  event("task_complete", { error: { message } }),
];
const planCall = (id) => functionCall("update_plan", {}, id);

async function joined(stream, ...turns) {
  const home = mkdtempSync(join(tmpdir(), "codex-kit-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  mkdirSync(join(home, "sessions"));
  const lines = [meta({ id: threadId }), ...turns.flat()];
  writeFileSync(join(home, "sessions/a.jsonl"), `${lines.join("\n")}\n`);
  const { session } = await readRunWithSession(stream, { home });
  return { turns: session.turns.map(({ id }) => id), gaps: session.gaps.join("\n") };
}

test("a failed turn is told from a later one by its error", async () => {
  const turns = [failedTurn("own", failure.message), failedTurn("later", "Another error.")];
  expect(await joined(FAILED_RUN, ...turns)).toEqual({ turns: ["own"], gaps: "" });
});

test.each([
  [
    "Several turns",
    [
      failedTurn("a", failure.message, planCall("a")),
      failedTurn("b", failure.message, planCall("b")),
    ],
  ],
  ["No turn", [[event("task_started", { turn_id: "a" }), event("task_complete")]]],
])("it does not guess: %s could be the stream's", async (gap, turns) => {
  expect(await joined(FAILED_RUN, ...turns)).toEqual({
    turns: [],
    gaps: expect.stringContaining(gap),
  });
});

test("a damaged line is a gap, since it may have held a call", async () => {
  expect(await joined(FAILED_RUN, failedTurn("own", failure.message, '{"timestamp":'))).toEqual({
    turns: ["own"],
    gaps: expect.stringContaining("a.jsonl is damaged. Line 3"),
  });
});

test("a stream of too many turns is read, and not joined", async () => {
  expect((await joined(FAILED_RUN.repeat(1001))).gaps).toContain("more than 1000 turns");
});
