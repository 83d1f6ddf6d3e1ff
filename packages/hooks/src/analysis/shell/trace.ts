import type { Place } from "./place.js";
import type { Opaque, ShellCommand, ShellWord } from "./types.js";
import { opaque } from "./words.js";

const MAX_LENGTH = 1024 * 1024;
const MAX_NESTING = 32;
const MAX_STEPS = 20_000;
const MAX_WORDS = 100_000;
/** Code inside code is read again at each level, so the sum has a limit too. */
const MAX_TOTAL_LENGTH = 8 * MAX_LENGTH;

/** What surrounds a piece of a line. */
export interface Context {
  place: Place;
  /** Text from a heredoc or the like; `stream` for a pipe or a file; `terminal` if nothing redirects it. */
  stdin: ShellWord | "stream" | "terminal";
  /** How many wrappers, substitutions and scripts it is inside. */
  depth: number;
}

/** A command, or a redirection's write to a file. */
export type Step = Context & ({ command: ShellCommand } | { writes: ShellWord });

export class LimitError extends Error {}

/** All that a line may do, as far as it has been read. */
export class Trace {
  readonly steps: Step[] = [];
  readonly opaque: Opaque[] = [];
  /** Where functions may be called from, beyond where they were defined. */
  readonly callSites: { either: Place[] } = { either: [] };
  hasFunction = false;
  #totalLength = 0;
  #words = 0;

  add(step: Step): void {
    this.#count(this.steps.push(step));
    this.#words += "command" in step ? step.command.args.length : 0;
    if (this.#words > MAX_WORDS)
      throw new LimitError(`it has more than the limit of ${MAX_WORDS} words`);
  }

  cannotTell(text: string, why: string): void {
    this.#count(this.opaque.push(opaque(text, why)));
  }

  /** Call it before reading code or a wrapped command of this length. */
  enter(length: number, depth: number): void {
    this.#totalLength += length;
    if (depth > MAX_NESTING)
      throw new LimitError(`it nests deeper than the limit of ${MAX_NESTING} levels`);
    if (length > MAX_LENGTH || this.#totalLength > MAX_TOTAL_LENGTH)
      throw new LimitError("it is over the limit of 1 MiB");
  }

  #count(entries: number): void {
    if (entries > MAX_STEPS)
      throw new LimitError(`it has more than the limit of ${MAX_STEPS} commands`);
  }
}
