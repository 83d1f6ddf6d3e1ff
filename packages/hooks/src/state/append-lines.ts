import { fs } from "@codex-kit/protocol/internal";

const NEWLINE = 0x0a;

/** Adds whole lines to a private file. It makes one write in append mode, so it needs no lock. */
export function appendLines(path: string, lines: string): void {
  const { O_RDWR, O_APPEND, O_CREAT, O_NONBLOCK, O_NOFOLLOW } = fs.constants;
  // Without O_NONBLOCK, a named pipe in the file's place could hang the hook.
  const flags = O_RDWR | O_APPEND | O_CREAT | O_NONBLOCK | O_NOFOLLOW;
  const file = fs.openSync(path, flags, 0o600);
  try {
    fs.writeSync(file, endsInCutLine(file) ? `\n${lines}` : lines);
  } finally {
    fs.closeSync(file);
  }
}

/** A full disk can cut a line short. The next record must not be joined to it. */
function endsInCutLine(file: number): boolean {
  const { size } = fs.fstatSync(file);
  if (size === 0) return false;
  const lastByte = new Uint8Array(1);
  fs.readSync(file, lastByte, 0, 1, size - 1);
  return lastByte[0] !== NEWLINE;
}
