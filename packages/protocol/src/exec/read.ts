import { chunksOf } from "../jsonl/chunks.js";
import { EventReader } from "./event-reader.js";
import { oneByOne } from "./one-by-one.js";
import type { QueryResult } from "./query-result.js";
import { Summary } from "./summary.js";
import type { ChunkSource, JsonLineEvent, LineProblem, ReadOptions, TokenUsage } from "./types.js";

/** How to read a whole run. */
export interface RunOptions extends ReadOptions {
  /** For a resumed or forked run, the earlier run's `usage`. The first turn's share then leaves it out. */
  previousUsage?: TokenUsage;
  /** Hears each event as it comes. */
  onEvent?: (event: JsonLineEvent) => void;
}

/** The events of a stream, to be read once. */
export interface EventStream extends AsyncIterable<JsonLineEvent> {
  /** The first 100 lines that could not be read so far. `onProblem` hears them all. */
  readonly problems: readonly LineProblem[];
}

const KEPT_PROBLEMS = 100;

/**
 * Summarises the whole output of `codex exec --json`.
 *
 * @throws {StreamFormatError} When the input has lines but no Codex event.
 * @example
 * const run = parseRun(readFileSync("run.jsonl"));
 * if (run.status === "completed") console.log(run.result);
 */
export function parseRun(input: string | Uint8Array, options: RunOptions = {}): QueryResult {
  const { reader, summary } = summarise(options);
  reader.push(input);
  reader.end();
  return summary.result();
}

/**
 * Like {@link parseRun}, from a stream. It keeps every event; {@link readEvents} keeps none.
 *
 * @example
 * const run = await readRun(process.stdin);
 */
export async function readRun(source: ChunkSource, options: RunOptions = {}): Promise<QueryResult> {
  const { reader, summary } = summarise(options);
  for await (const chunk of chunksOf(source)) reader.push(chunk);
  reader.end();
  return summary.result();
}

/**
 * Yields each event as its line arrives, in constant memory. Leaving the loop closes the source.
 *
 * @throws {StreamFormatError} When the input has lines but no Codex event.
 * @example
 * for await (const event of readEvents(child.stdout)) {
 *   if (event.type === "turn.completed") console.log(totalTokens(event.usage));
 * }
 */
export function readEvents(source: ChunkSource, options: ReadOptions = {}): EventStream {
  const problems: LineProblem[] = [];
  let ready: JsonLineEvent[] = [];
  const reader = new EventReader((event) => ready.push(event), {
    ...options,
    onProblem(problem) {
      if (problems.length < KEPT_PROBLEMS) problems.push(problem);
      options.onProblem?.(problem);
    },
  });
  async function* batches(): AsyncGenerator<JsonLineEvent[]> {
    for await (const chunk of chunksOf(source)) {
      reader.push(chunk);
      yield ready;
      ready = [];
    }
    reader.end();
    yield ready;
  }
  return Object.assign(oneByOne(batches()), { problems });
}

function summarise(options: RunOptions): { reader: EventReader; summary: Summary } {
  const summary = new Summary(options.previousUsage);
  const onEvent = (event: JsonLineEvent): void => {
    summary.addEvent(event);
    options.onEvent?.(event);
  };
  const onProblem = (problem: LineProblem): void => {
    summary.addProblem(problem);
    options.onProblem?.(problem);
  };
  return { reader: new EventReader(onEvent, { ...options, onProblem }), summary };
}
