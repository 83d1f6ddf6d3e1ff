import { describe, expect, test } from "vitest";
import {
  commandSucceeded,
  parseRun,
  readEvents,
  readRun,
  StreamFormatError,
} from "../src/index.js";
import { ALL_RUNS, chunked, collect, linesOf, recorded } from "./recordings.js";

const clean = recorded("unicode");
const before = (line, name = "plain-answer") => linesOf(name).toSpliced(-1, 0, line).join("\n");

describe("a file as users save it", () => {
  const utf16 = Buffer.from(`\uFEFF${clean.replaceAll("\n", "\r\n")}`, "utf16le");
  test.each([
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["blank lines", `\n${clean.replaceAll("\n", "\n \n\n")}`],
    ["a byte order mark", `\uFEFF${clean}`],
    ["no final newline", clean.slice(0, -1)],
    ["UTF-16", utf16],
    ["big-endian UTF-16", Buffer.from(utf16).swap16()],
  ])("with %s reads as the clean one, whole or a byte at a time", async (_, saved) => {
    expect(parseRun(saved)).toEqual(parseRun(clean));
    expect(await readRun(chunked(Buffer.from(saved), 1))).toEqual(parseRun(clean));
  });

  test("with Codex's stderr mixed in reads as the clean one", () => {
    for (const { text, stderr } of ALL_RUNS.filter(({ text }) => text)) {
      expect(parseRun(stderr + text.replace("\n", () => `\n${stderr}`))).toEqual(parseRun(text));
    }
  });

  test("with CR alone between its lines is incomplete, and says why", () => {
    const problems = [{ message: expect.stringContaining("only a CR") }];
    expect(parseRun(clean.replaceAll("\n", "\r"))).toMatchObject({
      status: "incomplete",
      problems,
    });
  });

  test("keeps a raw U+2028 and an emoji inside their message", () => {
    expect(parseRun(clean).result).toMatch(/\u2028/);
    expect(parseRun(clean).result).toMatch(/\p{Emoji_Presentation}/u);
  });
});

describe("a stream that ends early", () => {
  test.each(["", "\n \n", "\uFEFF"])("%j is incomplete", (text) => {
    expect(parseRun(text)).toMatchObject({ status: "incomplete", result: "", problems: [] });
  });

  test("is incomplete wherever it is cut, also after an earlier success", () => {
    const text = recorded("command-ok").trimEnd();
    for (let length = 1; length < text.length; length++) {
      expect(parseRun(text.slice(0, length)).status).toBe("incomplete");
      expect(parseRun(clean + text.slice(0, length)).status).toBe("incomplete");
    }
  });
});

describe("an unusual line", () => {
  test.each([
    { type: "turn.paused", why: 1 },
    { type: "item.completed", item: { id: "x", type: "hologram", size: 3 } },
    { type: "constructor" },
  ])("of unknown type is kept: %j", (event) => {
    const run = parseRun(before(JSON.stringify(event)));
    expect(run).toMatchObject({ status: "completed", problems: [] });
    expect(run.events.at(-2)).toEqual(event);
  });

  test.each([
    [
      '{"type":"item.completed","item":{"id":"x","type":"agent_message","text":7}}',
      "wrong_shape",
      /item\.text/,
    ],
    ['{"type":"item.completed","item":null}', "wrong_shape", /item/],
    ['{"type":"turn.completed","usage":{"input_tokens":"many"}}', "wrong_shape", /usage/],
    ['{"kind":1}', "not_an_event", /no "type"/],
    ["[1]", "not_json", /not a JSON object/],
    [`{"type":"x","a":${"[".repeat(5000)}${"]".repeat(5000)}}`, "too_deep", /1000 levels/],
  ])("is a numbered problem: %.60s", (line, cause, message) => {
    const problem = {
      line: linesOf("plain-answer").length,
      cause,
      message: expect.stringMatching(message),
    };
    expect(parseRun(before(line)).problems).toMatchObject([problem]);
  });

  test("that says the turn failed counts, even when malformed", () => {
    expect(parseRun(`${clean}{"type":"turn.failed"}\n`).status).toBe("failed");
  });

  test.each([
    ["wrong_shape", "null"],
    ["not_json", '"cut'],
    ["too_long", `"${"x".repeat(2000)}"`],
  ])(
    "that was the last message (%s) does not leave the one before as the result",
    (cause, text) => {
      const line = `{"type":"item.completed","item":{"id":"x","type":"agent_message","text":${text}}}`;
      expect(parseRun(before(line), { maxLineLength: 1000 })).toMatchObject({
        result: "",
        problems: [{ cause }],
      });
    },
  );

  test("with a completed command and a null exit code is no success", () => {
    const run = parseRun(recorded("command-ok").replace('"exit_code":0', '"exit_code":null'));
    expect(run.commands.map(commandSucceeded)).toEqual([false]);
    expect(run.unfinished).toEqual(run.commands);
  });

  test("in a retired spelling is read", () => {
    const lines = [
      '{"type":"session.created","session_id":"s1"}',
      '{"type":"item.completed","item":{"id":"a","item_type":"assistant_message","text":"one"}}',
      '{"type":"item.completed","item":{"type":"agent_message","content":[{"text":"t"},{"text":"wo"}]}}',
    ];
    expect(parseRun(lines.join("\n"))).toMatchObject({
      threadId: "s1",
      messages: ["one", "two"],
      problems: [],
    });
  });
});

test.each([
  ['{"id":"0","msg":{"type":"task_started"}}\n', "retired", /Upgrade Codex/],
  [
    '{"timestamp":"t","type":"session_meta","payload":{}}\n',
    "rollout",
    /rollout file.*codex-kit sessions/,
  ],
  ['{"id":"0","timestamp":"t"}\n{"record_type":"state"}\n', "rollout", /rollout file/],
  ["All tests pass.\n", "text", /without --json/],
  ['{"type":"assistant"}\n{"type":"error"}\n', "other_json", /other JSON/],
  [JSON.stringify(JSON.parse(linesOf("plain-answer")[0]), null, 2), "other_json", /reformatted/],
])("%j is refused as %s", async (text, format, advice) => {
  expect(() => parseRun(text)).toThrow(advice);
  const error = await collect(readEvents([text])).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(StreamFormatError);
  expect(error.format).toBe(format);
});

describe("a 20 MB line in 64 kB chunks", () => {
  const { result } = parseRun(recorded("plain-answer"));
  const bytes = Buffer.from(recorded("plain-answer").replace(result, "x".repeat(20e6)));

  test("is read whole", async () => {
    expect((await readRun(chunked(bytes, 65_536))).result).toHaveLength(20e6);
  });

  test("is a problem past the limit, and reading goes on", async () => {
    const events = readEvents(chunked(bytes, 65_536), { maxLineLength: 1e6 });
    expect((await collect(events)).at(-1).type).toBe("turn.completed");
    expect(events.problems).toMatchObject([{ cause: "too_long" }]);
  });
});

describe("another agent's events", () => {
  const foreignLines = [
    '{"timestamp":"t","type":"log","payload":{}}',
    '{"id":1,"msg":{"text":"hello"},"type":"log"}',
    '{"type":"assistant","message":{"content":[{"type":"text","text":"Not this."}]}}',
    '{"type":"session.created","properties":{"info":{"id":"other"}}}',
    '{"type":"result","is_error":true,"result":"Nor this.","usage":{"input_tokens":9}}',
  ];
  const notice = {
    kind: "warning",
    message: expect.stringMatching(/5 events .*: log, assistant, session.created, result\.$/),
  };

  test.each(["command-ok", "http-500"])("are noted, and change nothing else in %s", (name) => {
    const alone = parseRun(recorded(name));
    for (let position = 0; position <= linesOf(name).length; position++) {
      const lines = linesOf(name).toSpliced(position, 0, ...foreignLines);
      const mixed = parseRun(lines.join("\n"));
      expect(mixed.events).toHaveLength(lines.length);
      expect(mixed).toEqual({ ...alone, events: mixed.events, notices: [notice] });
    }
  });

  test("leave the run completed when the last one is cut short", () => {
    expect(parseRun(`${clean}{"type":"assistant","mess`)).toMatchObject({
      status: "completed",
      problems: [{ cause: "cut_short" }],
    });
  });

  test("do not include a new event of Codex's own", () => {
    expect(parseRun(before('{"type":"turn.paused"}')).notices).toEqual([]);
  });
});

test.each(["\x1b[?2004h", "\x1b]0;title\x07\x1b[0m", "\x1b[?1h\x1b=\r"])(
  "a terminal's codes %j around events change nothing",
  (codes) => {
    const run = recorded("command-ok");
    expect(parseRun(codes + run.replaceAll("\n", `${codes}\n`) + codes)).toEqual(parseRun(run));
  },
);
