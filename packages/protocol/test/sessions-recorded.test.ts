import { describe, expect, test } from "vitest";
import {
  fixture,
  fixtureNames,
  fixtureRows,
  RECORDED_VERSIONS,
} from "../../../tools/src/fixtures.js";
import { totalTokens } from "../src/index.js";
import { readSession } from "../src/sessions/index.js";
import { commandsOf } from "./session-lines.js";

/** The scripted model reports this for each response. */
const RESPONSE_TOKENS = 110;

describe.each(RECORDED_VERSIONS)("sessions of Codex %s", (version) => {
  const read = (name, options = {}) =>
    readSession(fixture(version, "sessions", `${name}.jsonl`), options);
  const names = fixtureNames(version, "sessions")
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => name.replace(".jsonl", ""));
  // A patch that was sent as a command reaches newer hooks twice, and is one call.
  const liveInputs = fixtureRows(version, "sessions", "hook-inputs.ndjson").filter(
    (input) => !input.parent_tool_use_id,
  );

  test.each(names.filter((name) => name !== "code-mode"))(
    "the calls of %s are what the live hook got",
    async (name) => {
      const session = await read(name);
      const live = liveInputs.filter((input) => input.transcript_path.includes(session.id));
      expect(session.calls.map(({ id, turnId, tool, input }) => [id, turnId, tool, input])).toEqual(
        live.map((input) => [input.tool_use_id, input.turn_id, input.tool_name, input.tool_input]),
      );
      for (const input of live) {
        expect(session.rootId ?? session.id).toBe(input.session_id);
        expect(session.agentType).toBe(input.agent_type);
      }
      expect(session).toMatchObject({ cliVersion: version, problems: [], unreadableCalls: 0 });
    },
  );

  test("each call has its result", async () => {
    const { calls, turns } = await read("calls");
    const denied = expect.stringMatching(/^That is not allowed\.?$/);
    const rejected = expect.stringContaining("verification failed");
    const results = calls.map((call) => call.denial ?? call.rejection ?? call.exitCode);
    // The seventh command ends in a later write_stdin, and the fourth only prints a denial's words.
    expect(results.slice(0, 7)).toEqual([0, 3, denied, 0, 0, 0, 4]);
    expect(results.slice(7)).toEqual([0, denied, rejected, 0, undefined, undefined, denied]);
    expect(calls[4].cwd).toBe("/home/user/project/sub");
    expect(turns[0].stdinWrites).toBe(1);
  });

  test("output is kept only on request", async () => {
    expect((await read("calls")).calls[0]).not.toHaveProperty("output");
    expect((await read("calls", { keepOutput: true })).calls[0].output).toBe("hi\n");
  });

  test("resume, compaction and a Stop continuation add no prompt and no tokens", async () => {
    const session = await read("resume");
    expect(session.prompts).toEqual(["Write a file", "Look again", "Look again"]);
    expect(session.turns.map((turn) => turn.answer)).toEqual(["First.", "Second.", "Fourth."]);
    expect(session.turns.map((turn) => totalTokens(turn.usage))).toEqual([220, 50_230, 220]);
    expect(session.usage).toMatchObject({ input_tokens: 50_600, output_tokens: 70 });
  });

  test.each([
    ["fork-child", "fork", "fork-parent", ["Go on as the child"]],
    ["fork-grandchild", "fork", "fork-child", ["Go on as the grandchild"]],
    ["subagent-child", "subagent", "subagent-parent", ["CHILD TASK: look around"]],
    ["forked-subagent-child", "subagent", "forked-subagent-parent", ["CHILD TASK: look around"]],
    ["subagent-v2-child", "subagent", "subagent-v2-parent", []],
  ])("%s has only its own history", async (name, kind, parentName, prompts) => {
    const session = await read(name);
    expect(session).toMatchObject({ kind, prompts, parent: (await read(parentName)).id });
    expect(session.turns).toHaveLength(1);
    expect(totalTokens(session.usage)).toBe(2 * RESPONSE_TOKENS);
  });

  test("a review has its prompt once", async () => {
    expect((await read("review")).prompts).toEqual(["Review it"]);
  });

  test("a turn can fail or be interrupted", async () => {
    const { turns, prompts, usage } = await read("unfinished");
    expect(turns.map((turn) => turn.status)).toEqual(["failed", "interrupted"]);
    expect(turns[0].error).toContain("No such model.");
    expect(prompts).toEqual(["Fail", "Hang"]);
    expect(usage).toBeUndefined();
  });

  test("in code mode, calls with literal arguments are what the live hook got", async () => {
    const { calls, turns } = await read("code-mode");
    const literal = calls.filter((call) => call.turnId === turns[0].id);
    const live = liveInputs.filter((input) => input.turn_id === turns[0].id);
    expect(literal.map((call) => [call.tool, call.input])).toEqual(
      live.map((input) => [input.tool_name, input.tool_input]),
    );
    const denied = literal.filter((call) => call.denial);
    expect(commandsOf({ calls: denied })).toEqual(["touch forbidden"]);
    expect(turns[0].unreadableCalls).toBe(0);
  });

  test("in code mode, computed calls are read where Codex recorded them, or counted", async () => {
    const { calls, turns } = await read("code-mode");
    const computed = commandsOf({ calls: calls.filter((call) => call.turnId === turns[1].id) });
    // The loop's commands are only in items, and the denied one only in a denial that names it.
    const text = fixture(version, "sessions", "code-mode.jsonl");
    const fromItems = text.includes('"paginated"') ? ["echo 2", "echo 4"] : [];
    const fromDenial = text.includes(". Command: ") ? ["forbidden-touch"] : [];
    expect(computed).toEqual([...fromItems, ...fromDenial]);
    const unrecorded = [fromItems, fromDenial].filter((commands) => commands.length === 0);
    expect(turns[1].unreadableCalls).toBe(unrecorded.length);
  });
});
