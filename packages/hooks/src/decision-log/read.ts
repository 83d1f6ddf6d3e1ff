import { errorCode, fs, isRecord, LineReader } from "@codex-kit/protocol/internal";
import { decisionLogFolder, fileNumbersIn, logFile } from "./location.js";
import { recordMasker } from "./mask-record.js";
import type { DecisionRecord } from "./record.js";

/** A record's fields are cut to a few kilobytes, so a longer line is damaged. */
const MAX_LINE_LENGTH = 1024 * 1024;

const REQUIRED_TEXT = ["time", "event", "hook", "outcome"];
const OPTIONAL_TEXT = [
  "sessionId",
  "agentId",
  "turnId",
  "toolUseId",
  "cwd",
  "sessionCwd",
  "rule",
  "reason",
  "save",
  "error",
  "subject",
];

/** Which records to read. */
export interface DecisionQuery {
  /** Default: `decisionLogFolder()`. If the log is off, there are no records. */
  folder?: string;
  /** Leaves out earlier records. */
  since?: Date;
  /** Only this session's records, which include those of its subagents. */
  sessionId?: string;
}

/** The records of the decision log, to be read once. */
export interface DecisionStream extends AsyncIterable<DecisionRecord> {
  /** How many cut or damaged lines have been skipped so far. */
  readonly skipped: number;
}

/**
 * Reads the decision log, oldest record first, in constant memory. A log that does not exist yet
 * has no records. One that exists and cannot be read makes the loop throw. Secrets that an earlier
 * release stored are masked.
 *
 * @example
 * for await (const { outcome, rule, subject } of readDecisions()) {
 *   if (outcome === "would-deny") console.log(rule, subject);
 * }
 */
export function readDecisions(query: DecisionQuery = {}): DecisionStream {
  return readRecords(query, recordMasker());
}

/**
 * Reads the log as it is stored, which is many times faster. Earlier releases masked less, so pass
 * a record through `recordMasker` before anything shows it.
 */
export function readUnmaskedDecisions(query: DecisionQuery = {}): DecisionStream {
  return readRecords(query, (record) => record);
}

function readRecords(
  query: DecisionQuery,
  prepare: (record: DecisionRecord) => DecisionRecord,
): DecisionStream {
  const { folder = decisionLogFolder(), since, sessionId } = query;
  const earliest = since?.getTime() ?? -Infinity;
  if (Number.isNaN(earliest)) throw new RangeError("`since` is an invalid Date.");
  const stream = { skipped: 0, [Symbol.asyncIterator]: readAll };

  function isWanted(record: DecisionRecord): boolean {
    if (sessionId !== undefined && record.sessionId !== sessionId) return false;
    return Date.parse(record.time) >= earliest;
  }

  async function* readAll(): AsyncGenerator<DecisionRecord> {
    for (const path of folder ? logFilesIn(folder) : []) {
      for await (const lines of linesOf(path)) {
        for (const line of lines) {
          const record = parseRecord(line);
          if (!record) stream.skipped += 1;
          else if (isWanted(record)) yield prepare(record);
        }
      }
    }
  }

  return stream;
}

function logFilesIn(folder: string): string[] {
  try {
    return fileNumbersIn(folder).map((number) => logFile(folder, number));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return [];
    throw error;
  }
}

/** Yields the lines that are not blank, a batch for each chunk of the file. */
async function* linesOf(path: string): AsyncGenerator<string[]> {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  // A hook may have deleted the oldest file since the folder was listed.
  if (!stats) return;
  if (!stats.isFile()) throw new Error(`${path} is not a regular file`);

  const lines: string[] = [];
  function addLine(text: string): void {
    const line = text.trim();
    if (line !== "") lines.push(line);
  }
  const reader = new LineReader({ line: addLine, tooLong: addLine }, MAX_LINE_LENGTH);
  for await (const chunk of fs.createReadStream(path)) {
    reader.push(chunk);
    yield lines.splice(0);
  }
  reader.end();
  yield lines;
}

/** Fields and outcomes that a later release adds pass through. */
function parseRecord(line: string): DecisionRecord | undefined {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return undefined;
  }
  return hasRecordShape(value) ? value : undefined;
}

function hasRecordShape(value: unknown): value is DecisionRecord {
  if (!isRecord(value) || typeof value.version !== "number") return false;
  const isText = (field: string): boolean => typeof value[field] === "string";
  const isTextOrAbsent = (field: string): boolean => value[field] === undefined || isText(field);
  if (!REQUIRED_TEXT.every(isText) || !OPTIONAL_TEXT.every(isTextOrAbsent)) return false;
  return !Number.isNaN(Date.parse(String(value.time)));
}
