import { fs } from "@codex-kit/protocol/internal";
import { makeFolder } from "../make-folder.js";
import { fileNumbersIn, logFile } from "./location.js";

const FILE_BYTES = 8 * 1024 * 1024;
const KEPT_FILES = 8;
const NEWLINE = 0x0a;

/**
 * Adds whole lines to the log. Hooks that run at once need no lock: each makes one write in append
 * mode, and no file is ever renamed.
 */
export function appendToLog(folder: string, lines: string): void {
  makeFolder(folder, 0o700);
  const { O_RDWR, O_APPEND, O_CREAT, O_NONBLOCK, O_NOFOLLOW } = fs.constants;
  // Without O_NONBLOCK, a named pipe in the file's place could hang the hook.
  const flags = O_RDWR | O_APPEND | O_CREAT | O_NONBLOCK | O_NOFOLLOW;
  const file = fs.openSync(fileWithRoom(folder), flags, 0o600);
  try {
    fs.writeSync(file, endsInCutLine(file) ? `\n${lines}` : lines);
  } finally {
    fs.closeSync(file);
  }
}

/** Starts a new file when the last one is full, and then deletes the oldest. */
function fileWithRoom(folder: string): string {
  const numbers = fileNumbersIn(folder);
  const last = numbers.at(-1);
  if (last === undefined) return logFile(folder, 1);
  if (fs.statSync(logFile(folder, last)).size < FILE_BYTES) return logFile(folder, last);

  const next = last + 1;
  for (const number of numbers) {
    if (number <= next - KEPT_FILES) fs.rmSync(logFile(folder, number), { force: true });
  }
  return logFile(folder, next);
}

/** A full disk can cut a line short. The next record must not be joined to it. */
function endsInCutLine(file: number): boolean {
  const { size } = fs.fstatSync(file);
  if (size === 0) return false;
  const lastByte = new Uint8Array(1);
  fs.readSync(file, lastByte, 0, 1, size - 1);
  return lastByte[0] !== NEWLINE;
}
