import type { HookRequest } from "./request.js";
import type { ToolResult } from "./result.js";
import type { WorkerProcess } from "./worker-process.js";

/** Most calls are over sooner than a new process starts, so a call waits this long for a worker. */
const WAIT_BEFORE_STARTING_MS = 20;
const MAX_WORKERS = 16;
/** Spare workers are ended this long after the last of them was started. One always stays. */
const SPARE_WORKER_MS = 30_000;

/**
 * The workers of one bundle. A worker has one call at a time, as a command does, so a call that
 * crashes or spins cannot cost another call its answer.
 */
export class WorkerPool {
  readonly #startWorker: (request: HookRequest) => WorkerProcess;
  readonly #busy = new Set<WorkerProcess>();
  /** The worker that was used last comes last. */
  #idle: WorkerProcess[] = [];
  /** Each function wakes a call that waits for a worker. */
  readonly #waiting = new Set<() => void>();
  readonly #spareTimer = setTimeout(() => this.#stopSpares(), SPARE_WORKER_MS).unref();
  #isRetired = false;

  /** @param startWorker - Throws if the bundle may not be loaded. */
  constructor(startWorker: (request: HookRequest) => WorkerProcess) {
    this.#startWorker = startWorker;
  }

  /** When the signal aborts, the call's worker is killed and the call rejects with its reason. */
  async answer(request: HookRequest, signal: AbortSignal): Promise<ToolResult> {
    const worker = await this.#acquire(request, signal);
    const stopWorker = (): void => worker.stop(signal.reason);
    signal.addEventListener("abort", stopWorker);
    try {
      signal.throwIfAborted();
      return await worker.answer(request);
    } finally {
      signal.removeEventListener("abort", stopWorker);
      this.#release(worker);
    }
  }

  /** Lets the calls in flight finish, and keeps no worker after that. */
  retire(): void {
    this.#isRetired = true;
    clearTimeout(this.#spareTimer);
    for (const worker of this.#idle.splice(0)) worker.stop();
  }

  /** Kills every worker, as the server ends. */
  stop(): void {
    for (const worker of this.#busy) worker.stop(new Error("The server is ending"));
    this.retire();
  }

  async #acquire(request: HookRequest, signal: AbortSignal): Promise<WorkerProcess> {
    for (;;) {
      const worker = this.#takeIdle() ?? this.#startIfNeeded(request);
      if (worker) {
        this.#busy.add(worker);
        return worker;
      }
      await this.#waitForRelease();
      signal.throwIfAborted();
    }
  }

  #takeIdle(): WorkerProcess | undefined {
    this.#idle = this.#idle.filter(({ isUsable }) => isUsable);
    return this.#idle.pop();
  }

  #startIfNeeded(request: HookRequest): WorkerProcess | undefined {
    if (this.#busy.size === 0) return this.#startWorker(request);
    const hasWaited = Date.now() - request.receivedAt >= WAIT_BEFORE_STARTING_MS;
    if (!hasWaited || this.#busy.size >= MAX_WORKERS) return undefined;
    try {
      const worker = this.#startWorker(request);
      this.#spareTimer.refresh();
      return worker;
    } catch {
      // Git may have deleted the bundle. A busy worker still holds it, so the call waits for that.
      return undefined;
    }
  }

  /** Resolves when a worker is released, or else after a short while. */
  #waitForRelease(): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, WAIT_BEFORE_STARTING_MS);
      this.#waiting.add(wake);
    });
  }

  #release(worker: WorkerProcess): void {
    this.#busy.delete(worker);
    if (worker.isUsable) {
      if (this.#isRetired) worker.stop();
      else this.#idle.push(worker);
    }
    const [wakeLongestWaiting] = this.#waiting;
    wakeLongestWaiting?.();
  }

  #stopSpares(): void {
    const spares = this.#idle.splice(0, this.#idle.length - 1);
    for (const worker of spares) worker.stop();
    if (this.#busy.size + this.#idle.length > 1) this.#spareTimer.refresh();
  }
}
