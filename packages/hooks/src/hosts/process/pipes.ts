// Reading and writing without Node's streams, which take several milliseconds to load.
import { errorCode, fs } from "@codex-kit/protocol/internal";

const MAX_INPUT_BYTES = 64 * 1024 * 1024;
const CHUNK_BYTES = 65_536;

/** It reads to the end even past the limit, since Codex 0.145.0 fails a hook that leaves input. */
export function readStdin(): string {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const chunks: Buffer[] = [];
  let total = 0;
  for (;;) {
    const size = whenReady(() => fs.readSync(0, buffer));
    if (size === 0) break;
    total += size;
    if (total <= MAX_INPUT_BYTES) chunks.push(Buffer.from(buffer.subarray(0, size)));
  }
  if (total > MAX_INPUT_BYTES) {
    throw new RangeError(`stdin has ${total} bytes, over the limit of 64 MiB`);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

export function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  let written = 0;
  while (written < bytes.length) {
    written += whenReady(() => fs.writeSync(descriptor, bytes, written));
  }
}

/** A pipe is non-blocking once any process has used it through Node's streams, so wait and retry. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      sleepOneMillisecond();
    }
  }
}

function sleepOneMillisecond(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}
