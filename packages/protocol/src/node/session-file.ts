import { createReadStream } from "node:fs";
import { readSession } from "../sessions/read.js";
import type { Session, SessionOptions } from "../sessions/types.js";

/** Compressed data is fed in small pieces, since each can unpack to many times its size. */
const COMPRESSED_PIECE_BYTES = 4096;

/**
 * Reads a session from a `.jsonl` file, or from a `.jsonl.zst` file that Codex compressed.
 *
 * @throws {SessionFormatError} When the file has lines but is not a session.
 * @example
 * const session = await readSessionFile(input.transcript_path);
 */
export function readSessionFile(path: string, options?: SessionOptions): Promise<Session> {
  return readSession(sessionBytes(path), options);
}

/** The content of a session file, unpacked if it is compressed. */
export function sessionBytes(path: string): AsyncIterable<Uint8Array> {
  return /\.zst$/i.test(path) ? unpack(path) : createReadStream(path);
}

async function* unpack(path: string): AsyncGenerator<Uint8Array> {
  // Node 20 has no zstd of its own. Few files need it, so the library is loaded on demand.
  const { Decompress } = await import("fzstd");
  const blocks: Uint8Array[] = [];
  const decompressor = new Decompress((block) => blocks.push(block));
  const push = (piece: Uint8Array, isLast: boolean): void => {
    try {
      decompressor.push(piece, isLast);
    } catch (cause) {
      throw new Error(`The compressed data is damaged or cut short (${cause}).`, { cause });
    }
  };

  for await (const piece of createReadStream(path, { highWaterMark: COMPRESSED_PIECE_BYTES })) {
    push(piece, false);
    yield* blocks.splice(0);
  }
  push(new Uint8Array(), true);
  yield* blocks;
}
