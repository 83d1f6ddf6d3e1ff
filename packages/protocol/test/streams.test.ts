import { Readable } from "node:stream";
import { build } from "esbuild";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRun, readEvents, readRun, StreamFormatError } from "../src/index.js";
import { ALL_RUNS, chunked, collect, recorded } from "./recordings.js";

const bytes = Buffer.from(recorded("unicode"));
const smallRun = fc.constantFrom(
  ...ALL_RUNS.filter(({ text }) => text.length < 20_000).map(({ text }) => text),
);

test.each([
  ["a Node stream", () => Readable.from(chunked(bytes, 7))],
  ["a web stream", () => new Blob([bytes]).stream()],
  ["strings", () => [...bytes.toString()]],
])("reads %s", async (_, source) => {
  expect(await readRun(source())).toEqual(parseRun(bytes));
});

test("leaving the loop closes the source", async () => {
  const source = Readable.from(chunked(bytes, 7));
  for await (const event of readEvents(source)) if (event.type === "turn.started") break;
  expect(source.destroyed).toBe(true);
});

test("a source's error comes after the events before it", async () => {
  const seen = [];
  async function* source() {
    yield bytes;
    throw new Error("disk gone");
  }
  const reading = async () => {
    for await (const event of readEvents(source())) seen.push(event);
  };
  await expect(reading()).rejects.toThrow("disk gone");
  expect(seen).toEqual(parseRun(bytes).events);
});

test("calls of next() that overlap get the events in order", async () => {
  const { events } = parseRun(bytes);
  const iterator = readEvents(chunked(bytes, 50))[Symbol.asyncIterator]();
  const results = await Promise.all([...events, "end"].map(() => iterator.next()));
  expect(results.map(({ value }) => value)).toEqual([...events, undefined]);
});

test("any chunking gives the same events", async () => {
  const property = fc.asyncProperty(
    smallRun,
    fc.array(fc.nat(), { maxLength: 30 }),
    async (text, points) => {
      const all = Buffer.from(text);
      const cuts = [0, ...points.map((point) => point % (all.length + 1)).sort((a, b) => a - b)];
      const chunks = cuts.map((cut, index) => all.subarray(cut, cuts[index + 1]));
      expect(await collect(readEvents(chunks))).toEqual(parseRun(text).events);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("no bytes cause an error other than ours", () => {
  const spliced = fc.tuple(smallRun, fc.nat(), fc.uint8Array()).map(([text, at, noise]) => {
    const all = Buffer.from(text);
    return Buffer.concat([
      all.subarray(0, at % (all.length + 1)),
      noise,
      all.subarray(at % (all.length + 1)),
    ]);
  });
  const retyped = fc.tuple(
    smallRun,
    fc.constantFrom("item", "type", "usage", "error", "text", "id"),
    fc.jsonValue(),
  );
  const withValue = retyped.map(([text, field, value]) => {
    const swap = (line) =>
      line && JSON.stringify(JSON.parse(line), (key, old) => (key === field ? value : old));
    return text.split("\n").map(swap).join("\n");
  });
  const property = fc.property(fc.oneof(fc.uint8Array(), spliced, withValue), (input) => {
    try {
      expect(["completed", "failed", "incomplete"]).toContain(parseRun(input).status);
    } catch (error) {
      if (!(error instanceof StreamFormatError)) throw error;
    }
  });
  fc.assert(property, { seed: 2, numRuns: 2000 });
});

test("the main entry bundles for a browser, without TypeBox", async () => {
  const options = {
    entryPoints: [`${import.meta.dirname}/../dist/index.js`],
    bundle: true,
    platform: "browser",
    write: false,
    metafile: true,
  };
  const { metafile } = await build(options);
  expect(Object.keys(metafile.inputs).filter((path) => /typebox|node:/.test(path))).toEqual([]);
});

test("event objects give the same summary as their lines", async () => {
  for (const { text } of ALL_RUNS) {
    const run = parseRun(text);
    expect(parseRun(run.events)).toEqual(run);
    expect(await readRun(run.events)).toEqual(run);
  }
});

test("an error from a source of event objects is dropped only after a failed turn", async () => {
  async function* thenThrow(chunks) {
    yield* chunks;
    throw new Error("exited with 1");
  }
  const failed = parseRun(recorded("http-500"));
  expect(await readRun(thenThrow(failed.events))).toEqual(failed);
  await expect(readRun(thenThrow(parseRun(bytes).events))).rejects.toThrow("exited with 1");
  await expect(readRun(thenThrow([recorded("http-500")]))).rejects.toThrow("exited with 1");
});

test.each([7, null, { data: "text" }])("a chunk of %j is refused", async (chunk) => {
  await expect(readRun([chunk])).rejects.toThrow(/Expected text, a Uint8Array or an event/);
});

test("without its history, a run has the same outcome", () => {
  const idsOf = (items) => items.map(({ id }) => id);
  for (const { text } of ALL_RUNS) {
    const joined = recorded("resume-1") + text;
    const { status, result, failure, usage, turns, unfinished, notices } = parseRun(joined);
    const heard = [];
    const brief = parseRun(joined, { keepHistory: false, onNotice: (one) => heard.push(one) });

    expect([brief.status, brief.result, brief.failure]).toEqual([status, result, failure]);
    expect([brief.usage, brief.turns]).toEqual([usage, turns.slice(-1)]);
    expect(idsOf(brief.unfinished)).toEqual(idsOf(unfinished));
    expect(heard).toEqual(expect.arrayContaining(notices));
    expect([...brief.events, ...brief.items, ...brief.messages, ...brief.notices]).toEqual([]);
  }
});
