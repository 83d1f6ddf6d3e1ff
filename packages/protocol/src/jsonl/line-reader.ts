import type { Chunk } from "./chunks.js";
import { ChunkDecoder } from "./decoder.js";
import { type LineSink, LineSplitter } from "./line-splitter.js";

/** The longest line that is read unless the caller sets a limit, in UTF-16 code units. */
const DEFAULT_MAX_LINE_LENGTH = 64 * 1024 * 1024;

/**
 * Bytes are decoded in small pieces. One character outside ASCII makes V8 use two bytes for every
 * character of its piece, which slows down both decoding and JSON.parse. Pieces also keep a huge
 * chunk below the 512 MB that a string can hold.
 */
const PIECE_BYTES = 4096;

/**
 * Takes chunks of text or bytes, and gives their lines to a sink.
 * @internal
 */
export class LineReader {
  readonly maxLineLength: number;
  readonly #decoder = new ChunkDecoder();
  readonly #splitter: LineSplitter;

  constructor(sink: LineSink, maxLineLength: number = DEFAULT_MAX_LINE_LENGTH) {
    if (!(maxLineLength > 0)) {
      throw new RangeError(`maxLineLength must be above 0, not ${maxLineLength}.`);
    }
    this.maxLineLength = maxLineLength;
    this.#splitter = new LineSplitter(maxLineLength, sink);
  }

  push(chunk: Chunk): void {
    if (typeof chunk === "string") {
      this.#splitter.push(chunk);
      return;
    }
    if (!ArrayBuffer.isView(chunk)) {
      throw new TypeError(`Expected text or a Uint8Array, but got ${typeof chunk}.`);
    }
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
      const piece = chunk.subarray(start, start + PIECE_BYTES);
      this.#splitter.push(this.#decoder.push(piece));
    }
  }

  end(): void {
    this.#splitter.push(this.#decoder.end());
    this.#splitter.end();
  }
}
