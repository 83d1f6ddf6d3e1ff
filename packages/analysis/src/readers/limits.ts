// The limits that keep the time for a line in step with its length. Passing one costs only the part
// of the line that is being read, and the rest is still judged.
import { errorText } from "@codex-kit/protocol/internal";

const MAX_NESTING = 32;
const MAX_COMMANDS = 20_000;
const MAX_WORDS = 100_000;
/** Code inside code is read again at each level, and variables repeat text, so their sum is limited. */
const MAX_TEXT = 8 * 1024 * 1024;
const MAX_TEXT_PER_CHARACTER = 8;
/** Those limits are for each command of the line, with all that it runs. The line has this many times more. */
const SHARES_IN_A_LINE = 4;

/** How much is given up: the innermost command, the line's command around that, or all that is left. */
type Reach = "innermost" | "outermost" | "line";

export class LimitError extends Error {
  readonly reach: Reach;

  constructor(message: string, reach: Reach = "innermost") {
    super(message);
    this.reach = reach;
  }
}

/** Why something is opaque, when reading it threw this error. */
export function whyUnreadable(error: unknown): string {
  return error instanceof LimitError ? error.message : `it could not be read: ${errorText(error)}`;
}

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) {
    throw new LimitError(`it nests deeper than the limit of ${MAX_NESTING} levels`);
  }
}

class Counter {
  readonly #limit: number;
  readonly #unit: string;
  #inCommand = 0;
  #inLine = 0;

  constructor(limit: number, unit: string) {
    this.#limit = limit;
    this.#unit = unit;
  }

  startCommand(): void {
    this.#inCommand = 0;
  }

  add(count: number): void {
    const limit = this.#limit;
    this.#inLine += Math.min(count, limit);
    if (this.#inLine > SHARES_IN_A_LINE * limit)
      throw this.#error(SHARES_IN_A_LINE * limit, "line");
    if (count > limit) throw this.#error(limit, "innermost");
    this.#inCommand += count;
    if (this.#inCommand > limit) throw this.#error(limit, "outermost");
  }

  #error(limit: number, reach: Reach): LimitError {
    return new LimitError(`it has more than the limit of ${limit} ${this.#unit}`, reach);
  }
}

/** What the reading of one line has used. Each `add` throws a `LimitError` past its limit. */
export class Usage {
  readonly commands = new Counter(MAX_COMMANDS, "commands");
  readonly words = new Counter(MAX_WORDS, "words");
  readonly text: Counter;

  constructor(line: string) {
    const limit = MAX_TEXT + MAX_TEXT_PER_CHARACTER * line.length;
    this.text = new Counter(limit, "characters, once its values are filled in");
  }

  /** Call it at each command of the line itself. */
  startCommand(): void {
    this.commands.startCommand();
    this.words.startCommand();
    this.text.startCommand();
  }
}
