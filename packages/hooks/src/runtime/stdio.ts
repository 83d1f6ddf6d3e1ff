import { attempt } from "../attempt.js";
import { fs } from "../builtins.js";

const MAX_INPUT_BYTES = 64 * 1024 * 1024;
const MAX_REPLAYED_BYTES = 1024 * 1024;

/** A pipe is non-blocking once anything, in any process, has touched it through Node's streams. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Reads to the end even past the limit, since Codex 0.145.0 fails a hook that leaves input unread. */
function readStdin(): string {
  const buffer = Buffer.allocUnsafe(65_536);
  const chunks: Buffer[] = [];
  let total = 0;
  for (let size = 1; size > 0; ) {
    size = whenReady(() => fs.readSync(0, buffer));
    total += size;
    if (total <= MAX_INPUT_BYTES) chunks.push(Buffer.from(buffer.subarray(0, size)));
  }
  if (total > MAX_INPUT_BYTES)
    throw new RangeError(`stdin has ${total} bytes, over the limit of 64 MiB`);
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** Reads stdin now. The returned function gives the text, or throws what went wrong. */
export function takeStdin(): () => string {
  try {
    const text = readStdin();
    return () => text;
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

/** Node aborts while exiting if the hook has closed descriptor 0, 1 or 2. A new one takes the lowest free number. */
export function refillStdio(): void {
  while ((attempt(() => fs.openSync("/dev/null", "r+")) ?? 3) < 3);
}

export function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; )
    done += whenReady(() => fs.writeSync(descriptor, bytes, done));
}

/** A nameless file, or the null device where none can be made. */
export function openCapture(): number {
  const path = `${process.env.TMPDIR ?? process.env.TEMP ?? "/tmp"}/codex-hook-${process.pid}-${Math.random()}`;
  const capture = attempt(() => fs.openSync(path, "ax+", 0o600));
  attempt(() => fs.unlinkSync(path));
  return capture ?? fs.openSync(process.getBuiltinModule("node:os").devNull, "a+");
}

export function readCapture(capture: number): string {
  const buffer = Buffer.allocUnsafe(MAX_REPLAYED_BYTES);
  const size = attempt(() => fs.readSync(capture, buffer, 0, buffer.length, 0)) ?? 0;
  return buffer.toString("utf8", 0, size) + (size === buffer.length ? "\n[cut at 1 MiB]\n" : "");
}

/**
 * Returns a private copy of descriptor 1 or 2, and puts the capture in its place. Then nothing else, not even a
 * child process, can write into the answer or hold Codex's pipe open.
 */
export function makePrivate(descriptor: 1 | 2, capture: number): number {
  const reopen = (open: number): number =>
    fs.openSync(`/dev/fd/${open}`, fs.constants.O_WRONLY | fs.constants.O_APPEND);
  const copy = attempt(() => reopen(descriptor));
  if (copy !== undefined) {
    fs.closeSync(descriptor);
    attempt(() => reopen(capture));
    return copy;
  }
  // A socket cannot be reopened, so only Node's own stream can be diverted.
  let stream: object | undefined;
  const write = (chunk: Buffer, _: string, done: () => void): void => {
    attempt(() => fs.writeSync(capture, chunk));
    done();
  };
  Object.defineProperty(process, descriptor === 1 ? "stdout" : "stderr", {
    get: () =>
      (stream ??= Object.assign(new (process.getBuiltinModule("node:stream").Writable)({ write }), {
        fd: capture,
      })),
  });
  return descriptor;
}
