import { chunksOf } from "../jsonl/chunks.js";
import { EventReader, isEventObject } from "./event-reader.js";
import { oneByOne } from "./one-by-one.js";
import type { QueryResult } from "./query-result.js";
import { KEPT_PROBLEMS, Summary } from "./summary.js";
import type {
  ChunkSource,
  EventObject,
  JsonLineEvent,
  LineProblem,
  ReadOptions,
  RunOptions,
} from "./types.js";

/** The events of a stream, to be read once. */
export interface EventStream extends AsyncIterable<JsonLineEvent> {
  /** The first 100 lines that could not be read so far. `onProblem` hears them all. */
  readonly problems: readonly LineProblem[];
}

/**
 * Summarises the whole output of `codex exec --json`, or an array of its events.
 *
 * @throws {StreamFormatError} When the input has lines but no Codex event.
 * @example
 * const run = parseRun(readFileSync("run.jsonl"));
 * if (run.status === "completed") console.log(run.result);
 */
export function parseRun(
  input: string | Uint8Array | readonly EventObject[],
  options: RunOptions = {},
): QueryResult {
  const summary = new Summary(options);
  const reader = readerFor(summary, options);
  for (const chunk of [input].flat()) reader.push(chunk);
  reader.end();
  return summary.finish();
}

/**
 * Like {@link parseRun}, from a stream of text, of bytes, or of the event objects that
 * `@openai/codex-sdk` yields.
 *
 * @example
 * const run = await readRun(process.stdin);
 * @example
 * const run = await readRun((await thread.runStreamed("Fix the tests")).events);
 */
export async function readRun(
  source: ChunkSource | AsyncIterable<EventObject> | Iterable<EventObject>,
  options: RunOptions = {},
): Promise<QueryResult> {
  const summary = new Summary(options);
  const reader = readerFor(summary, options);
  // The SDK throws when Codex exits with an error, which Codex does after every failed turn. The
  // summary then already tells of the failure, so that one error is expected.
  let expectsExitError = false;
  try {
    // Event objects pass through chunksOf untouched, like any other member of an iterable.
    for await (const chunk of chunksOf(source as ChunkSource)) {
      expectsExitError = false;
      reader.push(chunk);
      expectsExitError = isEventObject(chunk) && summary.hasFailed;
    }
  } catch (error) {
    if (!expectsExitError) throw error;
  }
  reader.end();
  return summary.finish();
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
  let batch: JsonLineEvent[] = [];

  function onProblem(problem: LineProblem): void {
    if (problems.length < KEPT_PROBLEMS) problems.push(problem);
    options.onProblem?.(problem);
  }
  const reader = new EventReader((event) => batch.push(event), { ...options, onProblem });

  async function* batches(): AsyncGenerator<JsonLineEvent[]> {
    for await (const chunk of chunksOf(source)) {
      reader.push(chunk);
      yield batch;
      batch = [];
    }
    reader.end();
    yield batch;
  }
  return Object.assign(oneByOne(batches()), { problems });
}

function readerFor(summary: Summary, { maxLineLength }: ReadOptions): EventReader {
  return new EventReader((event) => summary.addEvent(event), {
    maxLineLength,
    onProblem: (problem) => summary.addProblem(problem),
  });
}
