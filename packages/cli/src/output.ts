import type { Writable } from "node:stream";

/** How a write fails when the reader has left, as `head` does after its last line. */
const READER_LEFT = new Set(["EPIPE", "ECONNRESET"]);

/** Node's standard streams stay open after an error, and would fail again at every write. */
const brokenStreams = new Set<Writable>();

/**
 * Keeps a failed write to stdout or stderr from crashing the program. A reader that has left is no
 * fault. Any other failure of stdout, such as a full disk, is passed once to `onLostOutput`.
 */
export function watchOutput(onLostOutput: (error: Error) => void): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (brokenStreams.has(process.stdout)) return;
    brokenStreams.add(process.stdout);
    if (!READER_LEFT.has(error.code ?? "")) onLostOutput(error);
  });
  // When stderr itself fails, there is nowhere left to say so.
  process.stderr.on("error", () => brokenStreams.add(process.stderr));
}

/** Writes text exactly as it is. Use `print` for anything that a person reads. */
export function write(stream: Writable, text: string): void {
  if (!brokenStreams.has(stream)) stream.write(text);
}

/** Waits for a slow reader of stdout, so that long output does not pile up in memory. */
export async function outputDrained(): Promise<void> {
  const { stdout } = process;
  if (brokenStreams.has(stdout) || !stdout.writableNeedDrain) return;
  await new Promise<void>((resolve) => {
    function stopWaiting(): void {
      stdout.off("drain", stopWaiting).off("error", stopWaiting);
      resolve();
    }
    stdout.on("drain", stopWaiting).on("error", stopWaiting);
  });
}
