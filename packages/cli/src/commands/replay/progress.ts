import { write } from "../../output.js";
import { count } from "../../text/phrases.js";

const REDRAW_MS = 100;
const CLEAR_LINE = "\r\u001b[K";

/** One line on a terminal that says how far the replay has come. Elsewhere it prints nothing. */
export class Progress {
  readonly #isShown = process.stderr.isTTY && process.env.TERM !== "dumb";
  readonly #fileCount: number;
  #file = 0;
  #decisions = 0;
  #drawnAt = 0;

  constructor(fileCount: number) {
    this.#fileCount = fileCount;
  }

  /** Also clears the line, since reading the file may print a warning. */
  nextFile(): void {
    this.#file++;
    this.clear();
  }

  addDecision(): void {
    this.#decisions++;
    if (!this.#isShown || Date.now() - this.#drawnAt < REDRAW_MS) return;
    this.#drawnAt = Date.now();
    const place = `session ${this.#file} of ${this.#fileCount}`;
    write(process.stderr, `${CLEAR_LINE}Replaying ${place}: ${count(this.#decisions, "decision")}`);
  }

  clear(): void {
    if (this.#isShown && this.#drawnAt > 0) write(process.stderr, CLEAR_LINE);
    this.#drawnAt = 0;
  }
}
