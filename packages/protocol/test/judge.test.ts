import { describe, expect, test } from "vitest";
import { fixtureNames, fixtureRows, RECORDED_VERSIONS } from "../../../tools/src/fixtures.js";
import { HOOK_EVENT_NAMES, HOOK_EVENTS, judgeHook, meetsMinimumVersion } from "../src/index.js";

describe.each(RECORDED_VERSIONS)("Codex %s", (version) => {
  const events = fixtureNames(version, "verdicts").map((name) => name.replace(".jsonl", ""));

  test("has the events that the table says", () => {
    const expected = HOOK_EVENT_NAMES.filter((name) =>
      meetsMinimumVersion(version, HOOK_EVENTS[name].since),
    );
    expect(events.toSorted()).toEqual(expected.toSorted());
  });

  test.each(events)("judges each recorded %s answer as we do", (event) => {
    for (const { name, answer, reported, effects } of fixtureRows(
      version,
      "verdicts",
      `${event}.jsonl`,
    )) {
      const verdict = judgeHook(event, answer);
      const entry = (...kinds) => reported.entries.find(({ kind }) => kinds.includes(kind))?.text;
      expect.soft(verdict.status, name).toBe(reported.status);
      expect.soft(verdict.systemMessage, name).toBe(entry("warning"));
      expect.soft(verdict.context, name).toBe(entry("context"));
      if (verdict.reason !== undefined)
        expect.soft(verdict.reason, name).toBe(entry("feedback", "stop"));
      if (event === "PreToolUse")
        expect.soft(effects.ran.includes("ran"), name).toBe(verdict.decision === "none");
      if (event === "PermissionRequest")
        expect.soft(effects.userAsked, name).toBe(verdict.decision === "none");
    }
  });
});

test("an unknown event is refused", () => {
  expect(() => judgeHook("pretooluse", { stdout: "", stderr: "", exitCode: 0 })).toThrow(
    /not one of PreToolUse/,
  );
});
