import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import type { WorkerMessage, WorkerTask } from "./worker-messages.js";

/** How a worker ended. */
export interface WorkerEnd {
  kind: "ended";
  /** It is null when a signal ended the process. */
  exitCode: number | null;
  signal: string | null;
  timedOut: boolean;
  printed: string;
}

type WorkerEvent = Exclude<WorkerMessage, { kind: "exiting" }> | WorkerEnd;

/** One run of the worker, whose messages are taken one at a time. */
export class HookProcess {
  readonly #child: ChildProcess;
  readonly #events: WorkerEvent[] = [];
  #wake: (() => void) | undefined;
  #timedOut = false;
  #printed = "";

  constructor(bundle: string, cwd: string) {
    this.#child = fork(join(import.meta.dirname, "worker.js"), [bundle], {
      cwd,
      env: { ...process.env, CODEX_KIT_DECISIONS: "off" },
      execArgv: [],
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.#child.on("message", (message: WorkerMessage) => {
      if (message.kind === "exiting") this.#printed = message.printed;
      else this.#add(message);
    });
    // A task that is sent to a process that has died is an error, and "close" reports the death.
    this.#child.on("error", (error) => {
      this.#printed ||= error.message;
    });
    this.#child.on("close", (exitCode, signal) => {
      this.#add({
        kind: "ended",
        exitCode,
        signal,
        timedOut: this.#timedOut,
        printed: this.#printed,
      });
    });
  }

  send(task: WorkerTask): void {
    this.#child.send(task);
  }

  /** The next thing that the worker says or does. It is killed if that takes too long. */
  async next(limitMs: number): Promise<WorkerEvent> {
    if (this.#events.length === 0) {
      const timer = setTimeout(() => {
        this.#timedOut = true;
        this.stop();
      }, limitMs);
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      clearTimeout(timer);
    }
    return this.#events.shift() as WorkerEvent;
  }

  stop(): void {
    this.#child.kill("SIGKILL");
  }

  #add(event: WorkerEvent): void {
    // An answer that comes after the time limit would be taken for that of the following call.
    if (this.#timedOut && event.kind !== "ended") return;
    this.#events.push(event);
    this.#wake?.();
  }
}
