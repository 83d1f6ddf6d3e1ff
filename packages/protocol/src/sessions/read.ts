import type { ChunkSource, LineProblem } from "../exec/types.js";
import { chunksOf } from "../jsonl/chunks.js";
import { RecordReader, type SessionRecord } from "./records.js";
import { SessionBuilder } from "./session-builder.js";
import type { Session, SessionHeader, SessionOptions } from "./types.js";

/** The oldest format names its folder in a message, which comes within this many records. */
const HEADER_RECORDS = 10;
/** Without a limit, a file that is mostly damage would take many times its size in memory. */
const KEPT_PROBLEMS = 1000;

/**
 * Reads a session file that any version of Codex wrote. Nothing that it records is run.
 *
 * @param source - The file's content, as text, bytes or a stream.
 * @throws {SessionFormatError} When the input has lines but is not a session.
 * @example
 * const session = await readSession(createReadStream(path));
 * const denied = session.calls.filter((call) => call.denial !== undefined);
 */
export async function readSession(
  source: ChunkSource | Uint8Array,
  options: SessionOptions = {},
): Promise<Session> {
  const problems: LineProblem[] = [];
  const builder = new SessionBuilder(options.keepOutput);
  const reader = new RecordReader((record) => builder.add(record), {
    maxLineLength: options.maxLineLength,
    onProblem(problem) {
      if (problems.length < KEPT_PROBLEMS) problems.push(problem);
      options.onProblem?.(problem);
    },
  });
  for await (const chunk of chunksOf(source)) reader.push(chunk);
  reader.end();
  return builder.finish(problems);
}

/** Reads only as much of a session as it takes to learn whose it is. It throws if there is no record. */
export async function readSessionHeader(source: ChunkSource): Promise<SessionHeader> {
  const builder = new SessionBuilder(false);
  let records = 0;
  let firstProblem: LineProblem | undefined;
  function onRecord(record: SessionRecord): void {
    records++;
    if (records <= HEADER_RECORDS) builder.add(record);
  }
  const reader = new RecordReader(onRecord, {
    onProblem(problem) {
      firstProblem ??= problem;
    },
  });
  for await (const chunk of chunksOf(source)) {
    reader.push(chunk);
    if (builder.header.cwd !== undefined || records >= HEADER_RECORDS) return builder.header;
  }
  reader.end();
  if (records === 0) throw new Error(firstProblem?.message ?? "The file is empty.");
  return builder.header;
}
