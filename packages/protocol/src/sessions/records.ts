import type { Chunk, LineProblem, ReadOptions } from "../exec/types.js";
import { isTooDeep, MAX_JSON_DEPTH } from "../jsonl/json.js";
import { LineReader } from "../jsonl/line-reader.js";
import { excerpt } from "../jsonl/line-splitter.js";
import { isRecord } from "../support/is-record.js";
import { jsonObjectIn } from "../support/json-object.js";
import { asFields, asNumber, asText, type Fields } from "./fields.js";
import { SessionFormatError } from "./format-error.js";

/** One line of a session file. The three formats are all brought to this shape. */
export interface SessionRecord {
  type: string;
  payload: Fields;
  timestamp?: string;
  /** The record's place in its thread, which only the paginated format has. */
  ordinal?: number;
  /** True in the oldest format, whose lines have no envelope and which has no events. */
  isBare?: boolean;
}

/** An input with this many lines and no record is refused without reading the rest. */
const MAX_LINES_BEFORE_RECORD = 100;
const RECORD_START = /^\{\s*"(timestamp|ordinal)"\s*:/;
const EXEC_EVENT_TYPE = /^(thread|turn|item)\.[a-z]+$/;
const BARE_ITEM_TYPE = /^(message|reasoning|(function|custom_tool|local_shell)_call(_output)?)$/;
/** The first four bytes of a zstd frame, as they read in UTF-8. */
const ZSTD_START = "(\uFFFD/\uFFFD";

/** Turns chunks into records, and reports the lines that are none. */
export class RecordReader {
  readonly #lines: LineReader;
  readonly #onRecord: (record: SessionRecord) => void;
  readonly #onProblem: ReadOptions["onProblem"];
  #lineNumber = 0;
  #firstLine: string | undefined;
  /** Until some line looks like a record, the input may be something else altogether. */
  #isSession = false;

  constructor(onRecord: (record: SessionRecord) => void, options: ReadOptions) {
    this.#onRecord = onRecord;
    this.#onProblem = options.onProblem;
    const sink = {
      line: (text: string, ended: boolean) => this.#readLine(text, ended),
      tooLong: (start: string) => this.#skipLongLine(start),
    };
    this.#lines = new LineReader(sink, options.maxLineLength);
  }

  push(chunk: Chunk): void {
    this.#lines.push(chunk);
  }

  end(): void {
    this.#lines.end();
    this.#requireSession();
  }

  #readLine(line: string, ended: boolean): void {
    this.#lineNumber++;
    // Trimming also drops a CR, and the byte order marks that joined files have in the middle.
    const text = line.trim();
    if (text === "") return;
    this.#firstLine ??= excerpt(text);

    const value = jsonObjectIn(text);
    if (value) this.#readObject(value, text);
    else this.#reportDamage(text, ended);
    if (this.#lineNumber >= MAX_LINES_BEFORE_RECORD) this.#requireSession();
  }

  #readObject(value: Fields, text: string): void {
    if (isTooDeep(value, text)) {
      this.#report("too_deep", `nests deeper than the limit of ${MAX_JSON_DEPTH} levels`, text);
      return;
    }
    const record = toRecord(value);
    if (record) {
      this.#isSession = true;
      if (hasTextForTokens(record)) {
        this.#report("wrong_shape", "has a token count that is text and not a number", text);
      }
      this.#onRecord(record);
      return;
    }
    const type = asText(value.type);
    if (!this.#isSession && isExecEvent(value)) throw new SessionFormatError("exec", text);
    if (type === undefined) {
      this.#report("not_an_event", 'is JSON with no "type"', text);
    } else if (type === "response_item" || type === "event_msg") {
      this.#report("wrong_shape", `is ${type} with a missing or wrong payload`, text);
    }
  }

  #reportDamage(text: string, ended: boolean): void {
    const startsRecord = RECORD_START.test(text);
    if (startsRecord) this.#isSession = true;
    if (startsRecord && text.includes("}\r{")) {
      const advice = "save the file with LF or CRLF line ends";
      this.#report("not_json", `has records with only a CR between them; ${advice}`, text);
    } else if (!ended && text.startsWith("{")) {
      this.#report("cut_short", "is cut short", text);
    } else {
      this.#report("not_json", "is not a JSON object", text);
    }
  }

  #skipLongLine(start: string): void {
    this.#lineNumber++;
    this.#firstLine ??= start;
    if (RECORD_START.test(start)) this.#isSession = true;
    const limit = this.#lines.maxLineLength;
    this.#report("too_long", `is longer than the limit of ${limit} characters`, start);
  }

  #requireSession(): void {
    if (this.#isSession || this.#firstLine === undefined) return;
    const format = this.#firstLine.startsWith(ZSTD_START) ? "compressed" : "other";
    throw new SessionFormatError(format, this.#firstLine);
  }

  #report(cause: LineProblem["cause"], fault: string, text: string): void {
    const line = this.#lineNumber;
    this.#onProblem?.({ line, cause, message: `Line ${line} ${fault}.`, text: excerpt(text) });
  }
}

function toRecord(value: Fields): SessionRecord | undefined {
  const type = asText(value.type);
  const timestamp = asText(value.timestamp);
  if (type !== undefined && isRecord(value.payload)) {
    return { type, payload: value.payload, timestamp, ordinal: asNumber(value.ordinal) };
  }
  if (type !== undefined) {
    if (!BARE_ITEM_TYPE.test(type)) return undefined;
    return { type: "response_item", payload: value, isBare: true };
  }
  if ("record_type" in value) return { type: "state", payload: value, isBare: true };
  if (isBareHeader(value)) return { type: "session_meta", payload: value, timestamp, isBare: true };
  return undefined;
}

/** Such a count is left out of the usage, which would otherwise be too low with no sign of it. */
function hasTextForTokens({ type, payload }: SessionRecord): boolean {
  const usage =
    type === "token_usage_record" ? payload.usage : asFields(payload.info).total_token_usage;
  return Object.entries(asFields(usage)).some(
    ([name, count]) => name.endsWith("_tokens") && typeof count === "string",
  );
}

function isBareHeader(value: Fields): boolean {
  const hasIdAndTime = typeof value.id === "string" && typeof value.timestamp === "string";
  return hasIdAndTime && ("instructions" in value || "git" in value);
}

function isExecEvent(value: Fields): boolean {
  const isRetiredEvent = "id" in value && isRecord(value.msg);
  return isRetiredEvent || EXEC_EVENT_TYPE.test(asText(value.type) ?? "");
}
