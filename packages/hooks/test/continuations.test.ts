import { mkdtempSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { BlockError, rawOutput, stopHook, stopOutput } from "../src/index.js";
import { call, recordedInput } from "./call.js";

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "continuations-"));
  vi.stubEnv("TMPDIR", folder);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

const nag = (handler = () => stopOutput({ decision: "block", reason: "More." })) =>
  stopHook({ maxContinuations: 2 }, handler);
const stop = async (hook, stop_hook_active, ids = {}) =>
  (await call(hook, recordedInput("Stop", { stop_hook_active, ...ids }))).verdict;
const stateFiles = () => readdirSync(folder, { recursive: true }).slice(1);

test.each([nag(), nag(() => Promise.reject(new BlockError("More.")))])(
  "lets go at its cap: %#",
  async (hook) => {
    expect([(await stop(hook, false)).status, (await stop(hook, true)).status]).toEqual([
      "blocked",
      "blocked",
    ]);
    expect(await stop(hook, true)).toMatchObject({
      status: "completed",
      systemMessage: expect.stringMatching(/after 2 continuations.*More/),
    });
    expect((await stop(hook, false, { turn_id: "next" })).status).toBe("blocked");
    expect(stateFiles()).toHaveLength(1);
  },
);

test("runs at once count apart", async () => {
  const hook = nag();
  const statuses = [];
  for (const active of [false, true, true]) {
    for (const session_id of ["a", "../b"])
      statuses.push((await stop(hook, active, { session_id })).status);
  }
  expect(statuses).toEqual(["blocked", "blocked", "blocked", "blocked", "completed", "completed"]);
});

test("old state is swept", async () => {
  await stop(nag(), false);
  utimesSync(join(folder, stateFiles()[0]), 0, 0);
  const [old] = stateFiles();
  await stop(nag(), false, { session_id: "other" });
  expect(stateFiles()).toHaveLength(1);
  expect(stateFiles()).not.toContain(old);
});

test("a hook that sets no cap lets go after 10 blocks", async () => {
  const hook = stopHook({}, () => stopOutput({ decision: "block", reason: "More." }));
  const statuses = [];
  for (let count = 0; count < 11; count++) statuses.push((await stop(hook, count > 0)).status);
  expect(statuses).toEqual([...Array(10).fill("blocked"), "completed"]);
});

test("a hook that does not block keeps no state, and answers at once if its handler does", () => {
  const hook = stopHook({}, () => stopOutput({ systemMessage: "Done." }));
  expect(hook(recordedInput("Stop"), {}).stdout).toEqual({ systemMessage: "Done." });
  expect(readdirSync(folder)).toEqual([]);
});

test("with nowhere to count, it blocks once", async () => {
  vi.stubEnv("TMPDIR", "/dev/null");
  expect([(await stop(nag(), false)).status, (await stop(nag(), true)).status]).toEqual([
    "blocked",
    "completed",
  ]);
});

test.each([
  [
    "a BlockError in a timer",
    () =>
      new Promise(() =>
        setTimeout(() => {
          throw new BlockError("More.");
        }),
      ),
  ],
  ["a BlockError that nothing awaits", () => void Promise.reject(new BlockError("More."))],
  ["a raw block", () => rawOutput(JSON.stringify({ decision: "block", reason: "More." }))],
])("the cap also holds for %s", async (_, handler) => {
  const hook = nag(handler);
  const statuses = [];
  for (const active of [false, true, true]) statuses.push((await stop(hook, active)).status);
  expect(statuses).toEqual(["blocked", "blocked", "completed"]);
});
