import { nestsDeeperThan } from "../hooks/json-rules.js";
import { ChunkDecoder } from "../jsonl/decoder.js";
import { excerpt, LineSplitter } from "../jsonl/line-splitter.js";
import { codexFormatOf, StreamFormatError, startsCodexLog } from "./foreign-input.js";
import { fitsSchema, isKnownEventType, type JsonObject, modernise, wrongFields } from "./shape.js";
import type { Chunk, JsonLineEvent, LineProblem, ReadOptions } from "./types.js";

const DEFAULT_MAX_LINE_LENGTH = 64 * 1024 * 1024;
/** Codex itself stops at 128. Thousands would overflow the stack of a caller's JSON.stringify. */
const MAX_DEPTH = 1000;
/** A larger chunk is decoded in pieces, as a string holds only about 512 MB. */
const PIECE_BYTES = 1024 * 1024;
const EVENT_START = '{"type":"';

/** The parser's core: chunks in, events and problems out. */
export class EventReader {
  readonly #decoder = new ChunkDecoder();
  readonly #splitter: LineSplitter;
  readonly #onEvent: (event: JsonLineEvent) => void;
  readonly #onProblem: ReadOptions["onProblem"];
  #lineNumber = 0;
  /** Until some line comes from Codex, the input may be something else altogether. */
  #sawCodex = false;
  #firstLine: string | undefined;
  /** The last line of a message on Codex's stderr, which can span several. */
  #lastLogLine = -1;

  constructor(onEvent: (event: JsonLineEvent) => void, options: ReadOptions) {
    const { maxLineLength = DEFAULT_MAX_LINE_LENGTH } = options;
    if (!(maxLineLength > 0))
      throw new RangeError(`maxLineLength must be above 0, not ${maxLineLength}.`);
    this.#onEvent = onEvent;
    this.#onProblem = options.onProblem;
    this.#splitter = new LineSplitter(maxLineLength, {
      line: (text, ended) => this.#read(text, ended),
      tooLong: (start) => {
        this.#lineNumber++;
        this.#firstLine ??= start;
        this.#sawCodex ||= start.startsWith(EVENT_START);
        this.#problem("too_long", `is longer than the limit of ${maxLineLength} characters`, start);
      },
    });
  }

  push(chunk: Chunk): void {
    if (typeof chunk === "string") return void this.#splitter.push(chunk);
    if (!ArrayBuffer.isView(chunk))
      throw new TypeError(`Expected text or a Uint8Array, but got ${typeof chunk}.`);
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
      this.#splitter.push(this.#decoder.push(chunk.subarray(start, start + PIECE_BYTES)));
    }
  }

  end(): void {
    this.#splitter.push(this.#decoder.end());
    this.#splitter.end();
    if (this.#sawCodex || this.#firstLine === undefined) return;
    throw new StreamFormatError(
      /^[[{]/.test(this.#firstLine) ? "other_json" : "text",
      this.#firstLine,
    );
  }

  #read(line: string, ended: boolean): void {
    this.#lineNumber++;
    // Also drops the byte order marks that joined files have in the middle.
    const text = line.trim();
    if (text === "") {
      if (this.#lastLogLine === this.#lineNumber - 1) this.#lastLogLine++;
      return;
    }
    this.#firstLine ??= excerpt(text);
    if (text[0] !== "{") return void this.#readText(text, ended);
    let value: JsonObject;
    try {
      value = JSON.parse(text);
    } catch {
      return void this.#readText(text, ended);
    }
    if (text.length > 2 * MAX_DEPTH && nestsDeeperThan(value, MAX_DEPTH)) {
      this.#problem("too_deep", `nests deeper than the limit of ${MAX_DEPTH} levels`, text);
    } else if (fitsSchema(value)) {
      this.#sawCodex = true;
      this.#onEvent(value as JsonLineEvent);
    } else {
      this.#readUnusual(modernise(value, this.#lineNumber), text);
    }
  }

  #readUnusual(value: JsonObject, text: string): void {
    const format = this.#sawCodex ? undefined : codexFormatOf(value);
    if (format) throw new StreamFormatError(format, this.#firstLine ?? "");
    const { type } = value;
    if (typeof type !== "string")
      return void this.#problem("not_an_event", 'is JSON with no "type"', text);
    if (!isKnownEventType(type)) return void this.#onEvent(value as JsonLineEvent);
    const fits = fitsSchema(value);
    // Many other programs also have a line of type "error".
    this.#sawCodex ||= fits || type !== "error";
    if (fits) return void this.#onEvent(value as JsonLineEvent);
    this.#problem(
      "wrong_shape",
      `is ${type} with a missing or wrong ${wrongFields(value).join(", ")}`,
      text,
      type,
    );
  }

  #readText(text: string, ended: boolean): void {
    const isBrokenEvent = text.startsWith(EVENT_START) || (!ended && EVENT_START.startsWith(text));
    if (isBrokenEvent && text.includes("}\r{")) {
      this.#sawCodex = true;
      this.#problem(
        "not_json",
        "has events with only a CR between them; save the file with LF or CRLF line ends",
        text,
      );
    } else if (!ended && (isBrokenEvent || (this.#sawCodex && text[0] === "{"))) {
      this.#sawCodex = true;
      this.#problem("cut_short", "is cut short", text);
    } else if (
      !text.includes(EVENT_START) &&
      (startsCodexLog(text) || this.#lastLogLine === this.#lineNumber - 1)
    ) {
      this.#lastLogLine = this.#lineNumber;
    } else {
      this.#problem("not_json", "is not a JSON object", text);
    }
  }

  #problem(cause: LineProblem["cause"], fault: string, text: string, eventType?: string): void {
    const line = this.#lineNumber;
    this.#onProblem?.({
      line,
      cause,
      message: `Line ${line} ${fault}.`,
      text: excerpt(text),
      ...(eventType && { eventType }),
    });
  }
}
