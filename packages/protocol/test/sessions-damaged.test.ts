import fc from "fast-check";
import { expect, test } from "vitest";
import { fixture, RECORDED_VERSIONS } from "../../../tools/src/fixtures.js";
import { readSession, SessionFormatError } from "../src/sessions/index.js";
import { line } from "./session-lines.js";

const version = RECORDED_VERSIONS.at(-1);
const text = fixture(version, "sessions", "calls.jsonl");
const lines = text.trimEnd().split("\n");
const whole = await readSession(text);

test.each([
  ["CRLF and blank lines", text.replaceAll("\n", "\r\n\r\n")],
  ["a byte order mark", Buffer.from(`\uFEFF${text}`)],
  ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["a web stream", new Blob([text]).stream()],
  ["small chunks", text.match(/[\s\S]{1,7}/g)],
  [
    "an unknown record",
    lines.toSpliced(5, 0, line("novelty", { a: 1 }), '{"type":"x"}').join("\n"),
  ],
])("%s changes nothing", async (_, source) => {
  expect(await readSession(source)).toEqual(whole);
});

test("a damaged line is a problem with its number, and reading goes on", async () => {
  const deep = line("event_msg", {}).replace("{}", `${"[".repeat(5000)}${"]".repeat(5000)}`);
  const damage = ["{ nope", "{}", deep, line("event_msg", 3), "x".repeat(50_001)];
  const damaged = `${lines.toSpliced(3, 0, ...damage).join("\n")}\n${lines[1].slice(0, 30)}`;
  const session = await readSession(damaged, { maxLineLength: 50_000 });
  expect(session.problems.map((problem) => [problem.line, problem.cause])).toEqual([
    [4, "not_json"],
    [5, "not_an_event"],
    [6, "too_deep"],
    [7, "wrong_shape"],
    [8, "too_long"],
    [lines.length + 6, "cut_short"],
  ]);
  expect({ ...session, problems: [] }).toEqual(whole);
});

test("a session that lost its first line keeps its calls", async () => {
  const session = await readSession(text.slice(50));
  expect(session.id).toBeUndefined();
  expect(session.calls).toEqual(whole.calls);
});

test.each([
  ["exec", fixture(version, "exec", "command-ok.jsonl"), /codex exec --json.*codex-kit report/],
  ["compressed", Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0), /zstd/],
  ["other", JSON.stringify(JSON.parse(lines[0]), null, 2), /reformatted/],
])("input that looks like %s is refused", async (format, source, message) => {
  const error = await readSession(source).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SessionFormatError);
  expect(error).toMatchObject({ format, message: expect.stringMatching(message) });
});

test("an endless input that is no session is refused", async () => {
  function* forEver() {
    while (true) yield "text\n";
  }
  await expect(readSession(forEver())).rejects.toThrow(SessionFormatError);
});

test("a field of any other type never makes the reader throw", async () => {
  const records = RECORDED_VERSIONS.flatMap((one) =>
    ["calls", "code-mode", "fork-child"].map((name) => fixture(one, "sessions", `${name}.jsonl`)),
  );
  const values = fc.constantFrom(null, 0, "", "x", [], [null], {}, { toString: 1 }, true);
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...records),
      fc.integer({ min: 5, max: 60 }),
      values,
      async (recorded, every, value) => {
        let seen = 0;
        const spoil = (key, old) => (key !== "" && ++seen % every === 0 ? value : old);
        const spoiled = recorded.trimEnd().split("\n");
        const session = await readSession(
          spoiled.map((one) => `${JSON.stringify(JSON.parse(one, spoil))}\n`),
        );
        for (const call of session.calls) expect(call.input).toBeTypeOf("object");
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

test("1,000 problems are kept, and onProblem hears the rest", async () => {
  let heard = 0;
  const { problems } = await readSession(text + "x\n".repeat(1500), { onProblem: () => heard++ });
  expect([problems.length, heard]).toEqual([1000, 1500]);
});

test.each(RECORDED_VERSIONS)("a token count that is text is a problem (%s)", async (recorded) => {
  const original = fixture(recorded, "sessions", "calls.jsonl");
  const { problems } = await readSession(original.replace(/(?<="input_tokens":)\d+/g, '"$&"'));
  expect(problems[0].message).toMatch(/^Line \d+ has a token count that is text/);
});

test("an unknown kind of call is counted, and a search is not", async () => {
  const calls = ["novel_call", "tool_search_call"].map((type) =>
    line("response_item", { type, call_id: type }),
  );
  const session = await readSession(text + calls.join("\n"));
  expect(session).toMatchObject({ calls: whole.calls, unreadableCalls: 1, problems: [] });
});
