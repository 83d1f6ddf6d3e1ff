import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import type { Chunk } from "./chunks.js";

const UTF16_MARK_BYTES = 2;

/** Turns chunks into text, in the encoding that a byte order mark names, or else UTF-8. */
export class ChunkDecoder {
  #decoder: InstanceType<typeof TextDecoder> | undefined;
  /** A first chunk too short to hold the mark. */
  #head: number[] = [];

  push(chunk: Chunk): string {
    if (typeof chunk === "string") return chunk;
    if (this.#decoder) return this.#decoder.decode(chunk, { stream: true });
    if (this.#head.length + chunk.length < UTF16_MARK_BYTES) {
      this.#head.push(...chunk);
      return "";
    }
    const encoding = getBOMEncoding(
      Uint8Array.of(...this.#head, ...chunk.subarray(0, UTF16_MARK_BYTES)),
    );
    this.#decoder = new TextDecoder(encoding ?? "utf-8");
    return this.push(Uint8Array.from(this.#head)) + this.push(chunk);
  }

  end(): string {
    return this.#decoder
      ? this.#decoder.decode()
      : new TextDecoder().decode(Uint8Array.from(this.#head));
  }
}
