import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readSession } from "@codex-kit/protocol/sessions";
import { afterAll, describe, expect, test } from "vitest";
import { fixture, RECORDED_VERSIONS } from "../../../tools/src/fixtures.js";
import { changedThisTurn } from "../src/files.js";

const NOTHING = { files: [], opaque: [] };
const PROJECT = "/home/user/project";
const folder = mkdtempSync(join(tmpdir(), "codex-kit-turn-"));
const transcript_path = join(folder, "session.jsonl");
afterAll(() => rmSync(folder, { recursive: true }));

const reasons = ({ opaque }) => opaque.map(({ why }) => why);

describe.each(RECORDED_VERSIONS)("sessions of Codex %s", (version) => {
  const recorded = (name) => fixture(version, "sessions", `${name}.jsonl`);

  async function changesIn(text, turnIndex, fields = {}) {
    writeFileSync(transcript_path, text);
    const turn_id = (await readSession(text)).turns[turnIndex].id;
    return changedThisTurn({ turn_id, transcript_path, cwd: PROJECT, ...fields });
  }

  test("a patch, then a read-only command, then only an answer", async () => {
    const text = recorded("resume");
    const files = [`${PROJECT}/first.txt`];
    expect(await changesIn(text, 0)).toEqual({ files, opaque: [] });
    expect(await changesIn(text, 1)).toEqual(NOTHING);
    expect(await changesIn(text, 2)).toEqual(NOTHING);
  });

  test("denied and refused calls changed nothing, but an MCP tool or typed input may have", async () => {
    const changes = await changesIn(recorded("calls"), 0);
    expect(changes.files).toEqual([`${PROJECT}/new.txt`, `${PROJECT}/heredoc.txt`]);
    const texts = changes.opaque.map(({ text }) => text);
    expect(texts).toContain("mcp__demo__echo");
    expect(texts).not.toContain("update_plan");
    expect(texts).not.toContain("touch forbidden");
    expect(reasons(changes)).toContainEqual(expect.stringContaining("typed into"));
  });

  test.each([
    ["./build.sh", []],
    ["rm gone.txt", [`${PROJECT}/gone.txt`]],
  ])("%s may have changed anything", async (command, files) => {
    const text = recorded("fork-parent").replaceAll("echo parent", command);
    expect(await changesIn(text, 0)).toMatchObject({ files, opaque: [{ text: command }] });
  });

  test("so may a subagent, and a code-mode call that cannot be read", async () => {
    const delegated = await changesIn(recorded("subagent-parent"), 1);
    expect(delegated.opaque.map(({ text }) => text)).toContain("spawn_agent");
    const computed = await changesIn(recorded("code-mode"), 1);
    expect(reasons(computed)).toEqual(["some of the turn's calls could not be read"]);
  });

  test("a subagent's own turn is read from its own transcript", async () => {
    const fields = {
      transcript_path: join(folder, "parent"),
      agent_transcript_path: transcript_path,
    };
    expect(await changesIn(recorded("subagent-child"), 0, fields)).toEqual(NOTHING);
  });

  test.each([
    [{ transcript_path: null }, "", "no transcript"],
    [{ transcript_path: join(folder, "absent") }, "", "ENOENT"],
    [{ turn_id: "another" }, "", "does not hold this turn"],
    [{}, '{"timestamp":"2026', "damaged"],
  ])("with %j and the last line %j, anything may have changed", async (fields, lastLine, why) => {
    const changes = await changesIn(recorded("resume") + lastLine, 2, fields);
    expect(reasons(changes)).toEqual([expect.stringContaining(why)]);
  });
});
