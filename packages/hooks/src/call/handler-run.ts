import { isBlockError } from "../define/block-error.js";
import type { Deadline } from "./deadline.js";
import { runWithin } from "./watchdog.js";

/** How long a handler may go on after a stray error, in case it still denies. */
const STRAY_GRACE_MS = 5000;

/**
 * A host's way to hand stray errors to the handler that caused them. A stray error is one that no
 * `try` around the handler can catch: a throw in a timer or a callback, or an unhandled rejection.
 */
export interface Supervisor {
  /** Calls `start`, and from then on reports to `run` the stray errors of what it started. */
  watch(run: HandlerRun, start: () => void): void;
  /** Set if the host needs the event loop to drain, to notice a promise that never settles. */
  noticesIdleLoop?: boolean;
}

/** How the wait for a handler ended. */
export type Ending =
  | { kind: "returned"; value: unknown }
  | { kind: "threw"; error: unknown }
  | { kind: "stray"; error: unknown };

/** One run of a handler, which ends with its answer, its deadline or a stray error. */
export class HandlerRun {
  readonly ending: Promise<Ending>;
  /** Whether the handler itself has returned or thrown, in time or not. */
  hasAnswered = false;
  readonly #deadline: Deadline;
  readonly #supervisor: Supervisor | undefined;
  readonly #timers: NodeJS.Timeout[] = [];
  #resolve: ((ending: Ending) => void) | undefined;
  #stray: { error: unknown } | undefined;

  constructor(handler: () => unknown, deadline: Deadline, supervisor: Supervisor | undefined) {
    this.#deadline = deadline;
    this.#supervisor = supervisor;
    this.ending = new Promise((resolve) => {
      this.#resolve = resolve;
    });
    if (supervisor) supervisor.watch(this, () => this.#start(handler));
    else this.#start(handler);
  }

  get isPending(): boolean {
    return this.#resolve !== undefined;
  }

  reportStray(error: unknown): void {
    // A BlockError is a decision, so it ends the wait at once, and counts above an earlier fault.
    if (isBlockError(error)) {
      this.#stray = { error };
      this.abandon(error);
    } else if (!this.#stray) {
      this.#stray = { error };
      this.#after(STRAY_GRACE_MS, () => this.abandon(error));
    }
  }

  /** Stops waiting. If there was a stray error, it is the likelier cause, and is the one reported. */
  abandon(error: unknown): void {
    if (!this.isPending) return;
    const stray = this.takeStray();
    this.#end(stray ? { kind: "stray", ...stray } : { kind: "threw", error });
  }

  /** The stray error that has not been dealt with yet, if there is one. */
  takeStray(): { error: unknown } | undefined {
    const stray = this.#stray;
    this.#stray = undefined;
    return stray;
  }

  #start(handler: () => unknown): void {
    try {
      const returned = this.#runUntilFirstAwait(handler);
      if (isThenable(returned)) this.#await(returned);
      else this.#answer({ kind: "returned", value: returned });
    } catch (error) {
      this.#answer({ kind: "threw", error });
    }
  }

  #runUntilFirstAwait(handler: () => unknown): unknown {
    if (!this.#deadline.isFinite) return handler();
    let returned: unknown;
    const isInTime = runWithin(this.#deadline.remaining, () => {
      returned = handler();
    });
    if (!isInTime) throw this.#deadline.expire();
    return returned;
  }

  #await(answer: PromiseLike<unknown>): void {
    if (this.#deadline.isFinite) {
      this.#after(this.#deadline.remaining, () => this.abandon(this.#deadline.expire()));
    }
    Promise.resolve(answer).then(
      (value) => this.#answer({ kind: "returned", value }),
      (error) => this.#answer({ kind: "threw", error }),
    );
  }

  #after(milliseconds: number, action: () => void): void {
    if (!this.isPending) return;
    const timer = setTimeout(action, Math.max(1, milliseconds));
    if (this.#supervisor?.noticesIdleLoop) timer.unref();
    this.#timers.push(timer);
  }

  #answer(ending: Ending): void {
    this.hasAnswered = true;
    this.#end(ending);
  }

  #end(ending: Ending): void {
    for (const timer of this.#timers) clearTimeout(timer);
    this.#resolve?.(ending);
    this.#resolve = undefined;
  }
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
}
