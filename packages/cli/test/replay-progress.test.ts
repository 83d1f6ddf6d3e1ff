import { afterEach, expect, test, vi } from "vitest";
import { Progress } from "../src/commands/replay/progress.js";

const CLEAR_LINE = "\r\u001b[K";

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

/** What a replay of two files, with three decisions each, writes to this kind of stderr. */
function writtenTo(isTTY, TERM) {
  const written = [];
  const stderr = { isTTY, write: (text) => written.push(text) };
  vi.stubGlobal("process", { ...process, stderr, env: { TERM } });
  vi.useFakeTimers();

  const progress = new Progress(2);
  for (let file = 0; file < 2; file++) {
    progress.nextFile();
    for (let decision = 0; decision < 3; decision++) progress.addDecision();
  }
  progress.clear();
  return written;
}

test("a terminal gets one line, which is not redrawn for every decision and is cleared", () => {
  expect(writtenTo(true, "xterm")).toEqual([
    `${CLEAR_LINE}Replaying session 1 of 2: 1 decision`,
    CLEAR_LINE,
    `${CLEAR_LINE}Replaying session 2 of 2: 4 decisions`,
    CLEAR_LINE,
  ]);
});

test.each([
  ["a pipe", false, "xterm"],
  ["a dumb terminal", true, "dumb"],
])("%s gets no progress", (_name, isTTY, TERM) => {
  expect(writtenTo(isTTY, TERM)).toEqual([]);
});
