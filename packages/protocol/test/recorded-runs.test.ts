import { describe, expect, test } from "vitest";
import { RECORDED_VERSIONS } from "../../../tools/src/fixtures.js";
import * as protocol from "../src/index.js";
import { execEventSchemas, execItemSchemas } from "../src/schemas/index.js";
import { ALL_RUNS, linesOf, recorded } from "./recordings.js";

const { parseRun, parseResultJson, totalTokens, commandSucceeded } = protocol;

test.each(ALL_RUNS)("$version $name agrees with Codex's exit code and -o file", (run) => {
  const { status, result, messages, problems } = parseRun(run.text);
  expect(problems).toEqual([]);
  const wasCutOff =
    /^sig|resume-unknown/.test(run.name) ||
    (run.name === "connection-lost" && run.version !== "0.145.0");
  expect(status).toBe(run.exitCode === 0 ? "completed" : wasCutOff ? "incomplete" : "failed");
  // After an empty last message, 0.145.0 writes the one before it.
  const isOldEmptyFinal = run.name === "empty-final" && run.version === "0.145.0";
  if (status === "completed") expect(isOldEmptyFinal ? messages.at(-2) : result).toBe(run.answer);
});

test("the recordings hold every event and item type", () => {
  const runs = ALL_RUNS.map(({ text }) => parseRun(text));
  const types = (field) => new Set(runs.flatMap((run) => run[field].map(({ type }) => type)));
  expect(types("events")).toEqual(new Set(Object.keys(execEventSchemas)));
  expect(types("items")).toEqual(new Set(Object.keys(execItemSchemas)));
});

describe.each(RECORDED_VERSIONS)("Codex %s", (version) => {
  const read = (...names) => parseRun(names.map((name) => recorded(name, version)).join(""));

  test.each([
    ["rollout-budget", "rollout_budget_exhausted", false],
    ["http-400", "invalid_request", false],
    ["http-401", "unauthorized", false],
    ["http-429", "rate_limited", true],
    ["http-429-usage-limit", "usage_limit_reached", false],
    ["http-500", "server_error", true],
    ["http-503-overloaded", "overloaded", true],
    ["quota-exceeded", "quota_exceeded", false],
    ["stream-rate-limit", "rate_limited", true],
    ["context-window-exceeded", "context_window_exceeded", false],
    ["stream-retry-exhausted", "stream_disconnected", true],
  ])("%s fails as %s", (name, kind, retryable) => {
    expect(read(name).failure).toMatchObject({ kind, retryable });
  });

  test("a retry or a warning before success is a notice", () => {
    expect(read("stream-retry-then-ok")).toMatchObject({
      status: "completed",
      result: "Recovered.",
    });
    expect(read("stream-retry-then-ok").notices.map(({ kind }) => kind)).toContain("retry");
    expect(read("warning-unknown-model").notices.map(({ kind }) => kind)).toContain("warning");
  });

  test("of two JSON messages, the second is the answer", () => {
    const run = read("two-json-messages");
    expect(run.messages).toEqual(['{"ok":false}', '{"ok":true}']);
    expect(parseResultJson(run)).toEqual({ ok: true });
  });

  test.each([
    ["output-schema-violated", /not JSON. It starts/],
    ["no-message", /no message/],
    ["message-then-failure", /turn failed/],
    ["sigint", /incomplete/],
  ])("%s has no JSON answer", (name, message) => {
    expect(() => parseResultJson(read(name))).toThrow(message);
  });

  test("cached and reasoning tokens are subsets", () => {
    const { usage } = read("plain-answer");
    expect(usage).toMatchObject({
      input_tokens: 100,
      cached_input_tokens: 80,
      reasoning_output_tokens: 4,
    });
    expect(totalTokens(usage)).toBe(110);
  });

  test("no usage is unknown", () => {
    expect(read("http-500")).not.toHaveProperty("usage");
    expect([totalTokens(undefined), totalTokens({ input_tokens: 5 })]).toEqual([
      undefined,
      undefined,
    ]);
  });

  test("a thread's usage is a running total, and each turn has its share", () => {
    const [first, second] = [read("resume-1").usage, read("resume-2").usage];
    const share = second.input_tokens - first.input_tokens;
    expect(read("resume-1", "resume-2").usage).toEqual(second);
    expect(read("resume-1", "resume-2").turns.map(({ usage }) => usage.input_tokens)).toEqual([
      100,
      share,
    ]);
    expect(
      parseRun(recorded("resume-2", version), { previousUsage: first }).turns[0].usage.input_tokens,
    ).toBe(share);
  });

  test("a blocked prompt in a resumed thread costs nothing", () => {
    const run = read("resume-blocked-1", "resume-blocked-2", "resume-blocked-3");
    expect(run.turns[1].usage.input_tokens).toBe(0);
    expect(run.usage).toEqual(read("resume-blocked-3").usage);
  });

  test("another thread starts its own count, and its items are not merged with the first's", () => {
    const run = read("command-ok", "command-nonzero");
    expect(run.turns.map(({ usage }) => usage.input_tokens)).toEqual([200, 200]);
    expect(run.commands.map(commandSucceeded)).toEqual([true, false]);
  });

  test("an earlier success does not hide a later run that was cut off", () => {
    expect(read("plain-answer", "sigint")).toMatchObject({ status: "incomplete", result: "" });
  });

  test("a command left running is unfinished", () => {
    const { unfinished, commands } = read("command-still-running");
    expect(unfinished).toHaveLength(1);
    expect(commands.map(commandSucceeded)).toEqual([false]);
  });

  test("each web search and failed MCP call is one item", () => {
    const started = linesOf("web-search", version).filter((line) =>
      /item.started.*web_search/.test(line),
    );
    expect(read("web-search").items.filter(({ type }) => type === "web_search")).toHaveLength(
      started.length,
    );
    expect(
      read("mcp-tool-error").items.filter(({ type }) => type === "mcp_tool_call"),
    ).toMatchObject([{ status: "failed", error: null }]);
  });

  test("accessors find their events and no others", () => {
    const { events, threadId, usage } = read("command-ok", "http-500");
    const found = (accessor) => events.map(accessor).filter((value) => value !== undefined);
    expect(found(protocol.threadIdOf).at(-1)).toBe(threadId);
    expect(usage).toBeUndefined();
    expect(found(protocol.usageOf)).toMatchObject([{ input_tokens: 200 }]);
    expect(found(protocol.agentMessageOf)).toEqual(["Done."]);
    expect(found(protocol.commandOf).map(({ status }) => status)).toEqual([
      "in_progress",
      "completed",
    ]);
    expect(found(protocol.failureOf)).toMatchObject([{ kind: "server_error" }]);
  });
});
