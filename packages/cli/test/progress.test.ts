import { afterEach, expect, test, vi } from "vitest";

const CLEAR_LINE = "\r\u001b[K";

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

/** What six steps of 60 ms write to this kind of stderr. */
async function writtenTo(isTTY, TERM) {
  vi.resetModules();
  const { clearProgress, showProgress } = await import("../src/progress.js");
  const written = [];
  const stderr = { isTTY, write: (text) => written.push(text) };
  vi.stubGlobal("process", { ...process, stderr, env: { TERM } });
  vi.useFakeTimers();

  for (let step = 1; step <= 6; step++) {
    showProgress(`Step ${step}`);
    vi.advanceTimersByTime(60);
  }
  clearProgress();
  return written;
}

test("a terminal gets one line, which is not redrawn for every step and is cleared", async () => {
  const lines = ["Step 1", "Step 3", "Step 5", ""];
  expect(await writtenTo(true, "xterm")).toEqual(lines.map((line) => CLEAR_LINE + line));
});

test.each([
  ["a pipe", false, "xterm"],
  ["a dumb terminal", true, "dumb"],
])("%s gets no progress", async (_name, isTTY, TERM) => {
  expect(await writtenTo(isTTY, TERM)).toEqual([]);
});
