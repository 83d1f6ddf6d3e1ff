/** Node's timers overflow past this, so a longer deadline counts as none. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

function now(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

/** The clock of one call. */
export class Deadline {
  readonly #limit: number;
  readonly #startedAt: number;
  #controller: AbortController | undefined;
  #expiry: Error | undefined;

  /** Both are milliseconds: all the time that the call gets, and how much of it has passed. */
  constructor(limit: number, elapsed = 0) {
    this.#limit = limit;
    this.#startedAt = now() - elapsed;
  }

  get isFinite(): boolean {
    return this.#limit <= MAX_TIMER_MS;
  }

  get elapsed(): number {
    return now() - this.#startedAt;
  }

  get remaining(): number {
    return this.#limit - this.elapsed;
  }

  /** Aborts at the deadline. It is made at first use, since loading its class slows every hook. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#expiry) this.#controller.abort(this.#expiry);
    return this.#controller.signal;
  }

  /** Aborts the signal, and returns the error that says why. */
  expire(): Error {
    this.#expiry ??= new Error(`It timed out after ${Math.round(this.#limit)} ms`);
    this.#controller?.abort(this.#expiry);
    return this.#expiry;
  }
}
