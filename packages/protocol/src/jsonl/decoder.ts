import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import type { Chunk } from "./chunks.js";

/** Two bytes tell UTF-16 from UTF-8, which is the default with or without its own mark. */
const UTF16_MARK_BYTES = 2;

/** Turns chunks into text, in the encoding that a byte order mark names, or else in UTF-8. */
export class ChunkDecoder {
  /** The decoder is made once enough bytes have come to choose the encoding. */
  #decoder: InstanceType<typeof TextDecoder> | undefined;
  /** The bytes of a first chunk that was too short to hold a byte order mark. */
  #firstBytes = new Uint8Array();

  /** Returns the text that this chunk completes. */
  push(chunk: Chunk): string {
    if (typeof chunk === "string") return chunk;
    if (this.#decoder) return this.#decoder.decode(chunk, { stream: true });

    const start = Uint8Array.of(...this.#firstBytes, ...chunk.subarray(0, UTF16_MARK_BYTES));
    if (start.length < UTF16_MARK_BYTES) {
      this.#firstBytes = start;
      return "";
    }
    this.#decoder = new TextDecoder(getBOMEncoding(start) ?? "utf-8");
    return this.push(this.#firstBytes) + this.push(chunk);
  }

  /** Returns the text of the bytes that are left when the stream ends. */
  end(): string {
    if (this.#decoder) return this.#decoder.decode();
    return new TextDecoder().decode(this.#firstBytes);
  }
}
