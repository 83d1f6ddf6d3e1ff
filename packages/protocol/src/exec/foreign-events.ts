import { excerpt } from "../jsonl/line-splitter.js";
import type { Notice } from "./types.js";

const MAX_NAMED_TYPES = 10;

/** Counts the events that another program wrote into a Codex stream. */
export class ForeignEvents {
  readonly #types = new Set<string>();
  #count = 0;

  add(type: string): void {
    this.#count++;
    if (this.#types.size < MAX_NAMED_TYPES) this.#types.add(excerpt(type));
  }

  /** Returns one warning for them all, or undefined if there were none. */
  notice(): Notice | undefined {
    if (this.#count === 0) return undefined;
    const events = this.#count === 1 ? "1 event" : `${this.#count} events`;
    const types = [...this.#types].join(", ");
    return {
      kind: "warning",
      message: `Ignored ${events} that another agent or program seems to have written: ${types}.`,
    };
  }
}
