/** After this many entries of folders in all, each further look gets only `MIN_ENTRIES`. */
const MAX_TOTAL_ENTRIES = 100_000;
const MIN_ENTRIES = 500;
/** After this many, no look gets any. */
const LAST_ENTRY = 1_000_000;

/**
 * How many entries of folders may be looked at. Each look, such as that for one glob, has a share
 * of its own, so that a large folder does not use up what the next one needs.
 */
export class Allowance {
  readonly #share: number;
  #total = 0;
  #left = 0;

  constructor(share: number) {
    this.#share = share;
  }

  startLook(): void {
    if (this.#total < MAX_TOTAL_ENTRIES) this.#left = this.#share;
    else this.#left = this.#total < LAST_ENTRY ? MIN_ENTRIES : -1;
  }

  spend(entries: number): void {
    this.#total += entries;
    this.#left -= entries;
  }

  get isSpent(): boolean {
    return this.#left < 0;
  }
}
