import type { HandlerRun, Supervisor } from "../../call/handler-run.js";
import { currentRun, runAsPartOf } from "../stray-errors.js";

/** Hears the process's stray errors, and notices when it has nothing left to wait for. */
export class ProcessSupervisor implements Supervisor {
  readonly noticesIdleLoop = true;
  /** The hook's own handler comes first, and then those of a composition's rules. */
  #runs: HandlerRun[] = [];
  #servesManyCalls = false;
  readonly #failBeforeHandler: (error: unknown) => void;

  /** @param failBeforeHandler - Takes an error that comes while the hook's module still loads. */
  constructor(failBeforeHandler: (error: unknown) => void) {
    this.#failBeforeHandler = failBeforeHandler;
    process.on("uncaughtException", (error) => this.#onStray(error));
    process.on("unhandledRejection", (error) => this.#onStray(error));
    process.on("beforeExit", () => this.#onIdle());
  }

  /** Whether a handler is still at work, or was when its call stopped waiting for it. */
  get hasUnfinishedHandler(): boolean {
    return this.#runs.some((run) => !run.hasAnswered);
  }

  /** A process that serves many calls begins each one with this. */
  beginCall(): void {
    this.#servesManyCalls = true;
    this.#runs = [];
  }

  watch(run: HandlerRun, start: () => void): void {
    this.#runs.push(run);
    // AsyncLocalStorage takes time to load. In a process with one call, the hook's own handler
    // does not need it, since `#onStray` gives that handler every error that no rule caused.
    const isOnlyHandler = this.#runs.length === 1 && !this.#servesManyCalls;
    if (isOnlyHandler) start();
    else runAsPartOf(run, start);
  }

  #onStray(error: unknown): void {
    const run = currentRun() ?? this.#runs[0];
    if (run) run.reportStray(error);
    else this.#failBeforeHandler(error);
  }

  #onIdle(): void {
    const error = new Error("It awaits a promise that never settles");
    const innermost = this.#runs.findLast((run) => run.isPending);
    if (innermost) innermost.abandon(error);
    else this.#failBeforeHandler(error);
    // The call goes on, perhaps to more rules. Node reports the next idle loop only after new work.
    setImmediate(() => {});
  }
}
