import { fs } from "@codex-kit/protocol/internal";
import { makeFolder } from "../make-folder.js";
import { appendLines } from "../state/append-lines.js";
import { fileNumbersIn, logFile } from "./location.js";

const FILE_BYTES = 8 * 1024 * 1024;
const KEPT_FILES = 8;

/** Adds whole lines to the log. No file is ever renamed, so hooks that run at once need no lock. */
export function appendToLog(folder: string, lines: string): void {
  makeFolder(folder, 0o700);
  appendLines(fileWithRoom(folder), lines);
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
