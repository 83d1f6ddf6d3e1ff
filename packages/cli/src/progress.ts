// One line on a terminal that says how far a command has come. Elsewhere nothing is printed.
import { write } from "./output.js";

const REDRAW_MS = 100;
const CLEAR_LINE = "\r\u001b[K";

let drawnAt = 0;
let isOnScreen = false;

export function showProgress(text: string): void {
  const isTerminal = process.stderr.isTTY && process.env.TERM !== "dumb";
  if (!isTerminal || Date.now() - drawnAt < REDRAW_MS) return;
  drawnAt = Date.now();
  isOnScreen = true;
  write(process.stderr, CLEAR_LINE + text);
}

/** Call this before printing anything else. */
export function clearProgress(): void {
  if (isOnScreen) write(process.stderr, CLEAR_LINE);
  isOnScreen = false;
}
