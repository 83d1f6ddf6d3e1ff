import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { findSessions } from "../src/node/index.js";
import { event, meta } from "./session-lines.js";

const home = mkdtempSync(join(tmpdir(), "codex-kit-sessions-"));
afterAll(() => rmSync(home, { recursive: true }));

function addSession(path, id, cwd, started, lastUsed = started) {
  const file = join(home, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${meta({ id, cwd }, started)}\n${event("token_count", {}, lastUsed)}\n`);
  return file;
}
addSession("sessions/2026/01/01/resumed.jsonl", "aa1", "/repo", "2026-01-01", "2026-03-05");
addSession("sessions/2026/03/01/sibling.jsonl", "bb1", "/repo-two", "2026-03-01");
addSession("archived_sessions/archived.jsonl", "aa2", "/repo/sub", "2026-02-01");
utimesSync(addSession("sessions/old.jsonl", "cc1", "/old", "2025-01-01"), 0, 0);
writeFileSync(join(home, "sessions/old.jsonl.zst"), "half written");
writeFileSync(join(home, "sessions/broken.jsonl.zst"), "this is not zstd data at all");

test.each([
  [{}, ["old", "resumed", "archived", "sibling"]],
  [{ project: "/repo" }, ["resumed", "archived"]],
  [{ id: "AA" }, ["resumed", "archived"]],
  [{ since: new Date("2026-02-15") }, ["resumed", "sibling"]],
  [{ until: new Date("2026-02-01") }, ["old", "resumed"]],
  [{ home: join(home, "absent") }, []],
])("finds %j, oldest first", async (query, names) => {
  const found = await findSessions({ home, ...query });
  expect(found.map(({ path }) => basename(path, ".jsonl"))).toEqual(names);
});

test("says which files are archived, and which cannot be read", async () => {
  const unreadable = [];
  const onUnreadable = (path, error) => unreadable.push([basename(path), error.message]);
  const found = await findSessions({ home, onUnreadable });
  expect(found.filter((file) => file.archived).map((file) => file.id)).toEqual(["aa2"]);
  expect(unreadable).toEqual([["broken.jsonl.zst", expect.stringContaining("damaged")]]);
});
