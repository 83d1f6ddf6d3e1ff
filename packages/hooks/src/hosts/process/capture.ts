// The file that takes whatever a hook prints.
import { fs } from "@codex-kit/protocol/internal";

const MAX_REPLAYED_BYTES = 1024 * 1024;

/** Opens a file that has no name, or the null device where no file can be made. */
export function openCapture(): number {
  const folder = process.env.TMPDIR ?? process.env.TEMP ?? "/tmp";
  const path = `${folder}/codex-hook-${process.pid}-${Math.random()}`;
  try {
    const capture = fs.openSync(path, "ax+", 0o600);
    fs.unlinkSync(path);
    return capture;
  } catch {
    return fs.openSync(process.getBuiltinModule("node:os").devNull, "a+");
  }
}

export function readCapture(capture: number): string {
  const buffer = Buffer.allocUnsafe(MAX_REPLAYED_BYTES);
  try {
    const size = fs.readSync(capture, buffer, 0, buffer.length, 0);
    const text = buffer.toString("utf8", 0, size);
    return size === buffer.length ? `${text}\n[cut at 1 MiB]\n` : text;
  } catch {
    // The hook has closed the capture file.
    return "";
  }
}
