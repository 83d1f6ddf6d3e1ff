import { appendFileSync, mkdtempSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { noteCall, readNotes, wasSkipped } from "../src/state/notes.js";

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "notes-"));
  vi.stubEnv("CODEX_HOME", home);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

const entry = { name: "guard.ts", id: "/project/.codex/bin/guard.mjs" };
const outputEntry = { name: "guard.ts", id: "/project/.codex/bin/guard.output.mjs" };
const input = { session_id: "one", turn_id: "turn", tool_use_id: "call_1" };
const notesFile = (name) => join(home, "codex-kit/notes", name);

test("a call is skipped unless it has a note, however often that is asked", () => {
  noteCall(entry, input, ["saved"]);
  const other = { ...input, tool_use_id: "call_10" };
  const answers = [input, other, other].map((call) => wasSkipped(outputEntry, call));
  expect(answers).toEqual([false, true, true]);
  expect(readNotes("one")).toEqual([
    {
      version: 1,
      toolUseId: "call_1",
      turnId: "turn",
      guard: "guard.ts",
      isPersonal: false,
      outcomes: ["saved"],
    },
  ]);
});

test("one guard does not vouch for another", () => {
  noteCall({ name: "guard.ts", id: join(home, "bin/guard.mjs") }, input, []);
  noteCall({ ...entry, name: "other.ts" }, input, []);
  expect(wasSkipped(outputEntry, input)).toBe(true);
});

test("where no note can be written, no call counts as skipped", () => {
  vi.stubEnv("CODEX_HOME", "/dev/null/home");
  noteCall(entry, input, []);
  expect(wasSkipped(outputEntry, input)).toBe(false);
});

test("a line that was cut short costs no later note", () => {
  noteCall(entry, { ...input, tool_use_id: "earlier" }, []);
  appendFileSync(notesFile("one.jsonl"), '{"version":1,"tool');
  noteCall(entry, input, []);
  expect(readNotes("one").map(({ toolUseId }) => toolUseId)).toEqual(["earlier", "call_1"]);
});

test("a new session deletes expired notes, and its id cannot leave the folder", () => {
  noteCall(entry, input, []);
  utimesSync(notesFile("one.jsonl"), 0, 0);
  noteCall(entry, { ...input, session_id: "../two" }, []);
  expect(readdirSync(notesFile("."))).toEqual(["..%2Ftwo.jsonl"]);
});
