import { isTooDeep, type JsonObject, MAX_JSON_DEPTH } from "../jsonl/json.js";
import { LineReader } from "../jsonl/line-reader.js";
import { excerpt, type LineSink } from "../jsonl/line-splitter.js";
import { isRecord } from "../support/is-record.js";
import { codexFormatOf, EVENT_START, StreamFormatError, startsCodexLog } from "./foreign-input.js";
import { modernise } from "./modernise.js";
import { fitsSchema, isKnownEventType, wrongFields } from "./shape.js";
import type { Chunk, EventObject, JsonLineEvent, LineProblem, ReadOptions } from "./types.js";

/** A control sequence such as `ESC[?2004h`, a window title, or a switch of mode such as `ESC=`. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const TERMINAL_CODE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[ -/]*[0-~])/g;

/** The core of the parser. It is given chunks, and calls back with events and problems. */
export class EventReader {
  readonly #lines: LineReader;
  readonly #onEvent: (event: JsonLineEvent) => void;
  readonly #onProblem: ReadOptions["onProblem"];
  #lineNumber = 0;
  /** Until some line comes from Codex, the input may be something else altogether. */
  #sawCodex = false;
  /** The start of the first line that is not blank, to quote if the input is refused. */
  #firstLine: string | undefined;
  /** The number of the last line that came from Codex's stderr. A message there can span lines. */
  #lastLogLine = -1;

  constructor(onEvent: (event: JsonLineEvent) => void, options: ReadOptions) {
    this.#onEvent = onEvent;
    this.#onProblem = options.onProblem;
    const sink: LineSink = {
      line: (text, ended) => this.#readLine(text, ended),
      tooLong: (start) => this.#skipLongLine(start),
    };
    this.#lines = new LineReader(sink, options.maxLineLength);
  }

  push(chunk: Chunk | EventObject): void {
    if (typeof chunk === "string" || ArrayBuffer.isView(chunk)) {
      this.#lines.push(chunk);
    } else if (isEventObject(chunk)) {
      // An object takes the same path as its line would, so that the two cannot disagree.
      this.#readLine(JSON.stringify(chunk), true);
    } else {
      throw new TypeError(
        `Expected text, a Uint8Array or an event with a "type", but got ${typeof chunk}.`,
      );
    }
  }

  end(): void {
    this.#lines.end();
    if (this.#sawCodex || this.#firstLine === undefined) return;

    const looksLikeJson = /^[[{]/.test(this.#firstLine);
    throw new StreamFormatError(looksLikeJson ? "other_json" : "text", this.#firstLine);
  }

  #skipLongLine(start: string): void {
    this.#lineNumber++;
    this.#firstLine ??= start;
    if (start.startsWith(EVENT_START)) this.#sawCodex = true;
    const fault = `is longer than the limit of ${this.#lines.maxLineLength} characters`;
    this.#reportProblem("too_long", fault, start);
  }

  /** `ended` is false for a last line that has no newline. */
  #readLine(line: string, ended: boolean): void {
    this.#lineNumber++;
    // Trimming also drops the byte order marks that joined files have in the middle.
    const text = withoutTerminalCodes(line.trim());
    if (text === "") {
      if (this.#followsLogLine()) this.#lastLogLine = this.#lineNumber;
      return;
    }
    this.#firstLine ??= excerpt(text);

    const value = parseObject(text);
    if (value === undefined) {
      this.#readText(text, ended);
    } else if (isTooDeep(value, text)) {
      const fault = `nests deeper than the limit of ${MAX_JSON_DEPTH} levels`;
      this.#reportProblem("too_deep", fault, text);
    } else if (fitsSchema(value)) {
      this.#acceptEvent(value);
    } else {
      this.#readUnusualObject(modernise(value, this.#lineNumber), text);
    }
  }

  #acceptEvent(event: JsonObject): void {
    this.#sawCodex = true;
    this.#onEvent(event as JsonLineEvent);
  }

  /** Reads an object that is not one of today's events as it was written. */
  #readUnusualObject(value: JsonObject, text: string): void {
    if (!this.#sawCodex) {
      const format = codexFormatOf(value);
      if (format) throw new StreamFormatError(format, this.#firstLine ?? "");
    }

    const { type } = value;
    if (typeof type !== "string") {
      this.#reportProblem("not_an_event", 'is JSON with no "type"', text);
    } else if (!isKnownEventType(type)) {
      // An unknown event is passed on, but it does not prove that the input comes from Codex.
      this.#onEvent(value as JsonLineEvent);
    } else if (fitsSchema(value)) {
      this.#acceptEvent(value);
    } else {
      // Many other programs also write lines of type "error".
      if (type !== "error") this.#sawCodex = true;
      const fault = `is ${type} with a missing or wrong ${wrongFields(value).join(", ")}`;
      this.#reportProblem("wrong_shape", fault, text, type);
    }
  }

  /** Reads a line that is not a JSON object. */
  #readText(text: string, ended: boolean): void {
    if (text.startsWith(EVENT_START) && text.includes("}\r{")) {
      this.#sawCodex = true;
      const fault =
        "has events with only a CR between them; save the file with LF or CRLF line ends";
      this.#reportProblem("not_json", fault, text);
    } else if (!ended && this.#mayStartEvent(text)) {
      this.#sawCodex = true;
      this.#reportProblem("cut_short", "is cut short", text);
    } else if (this.#isLogLine(text)) {
      this.#lastLogLine = this.#lineNumber;
    } else {
      this.#reportProblem("not_json", "is not a JSON object", text);
    }
  }

  #mayStartEvent(text: string): boolean {
    if (text.startsWith(EVENT_START) || EVENT_START.startsWith(text)) return true;
    return this.#sawCodex && text.startsWith("{");
  }

  #isLogLine(text: string): boolean {
    // An event that was written into the middle of a log message is lost, which is a problem.
    if (text.includes(EVENT_START)) return false;
    return this.#followsLogLine() || startsCodexLog(text);
  }

  #followsLogLine(): boolean {
    return this.#lastLogLine === this.#lineNumber - 1;
  }

  #reportProblem(
    cause: LineProblem["cause"],
    fault: string,
    text: string,
    eventType?: string,
  ): void {
    const line = this.#lineNumber;
    const message = `Line ${line} ${fault}.`;
    const problem: LineProblem = { line, cause, message, text: excerpt(text) };
    if (eventType) problem.eventType = eventType;
    this.#onProblem?.(problem);
  }
}

export function isEventObject(value: unknown): value is EventObject {
  return isRecord(value) && typeof value.type === "string";
}

/** A shell that runs Codex in a terminal can put its own codes before an event or after it. */
function withoutTerminalCodes(line: string): string {
  if (line[0] === "{" && line[line.length - 1] === "}") return line;
  const stripped = line.replace(TERMINAL_CODE, "").trim();
  return stripped === "" || stripped[0] === "{" ? stripped : line;
}

function parseObject(text: string): JsonObject | undefined {
  if (text[0] !== "{") return undefined;
  try {
    return JSON.parse(text);
  } catch {
    // The caller works out what kind of text the line is.
    return undefined;
  }
}
