// The supervisor for hosts in which calls overlap, or share the process with other code.
import type { AsyncLocalStorage } from "node:async_hooks";
import type { HandlerRun, Supervisor } from "../call/handler-run.js";

type Emit = (name: string | symbol, ...args: unknown[]) => boolean;

const STRAY_EVENTS: unknown[] = ["uncaughtException", "unhandledRejection"];

let storage: AsyncLocalStorage<HandlerRun> | undefined;
let supervisedCalls = 0;
let restoreEmit: (() => void) | undefined;

/** Calls `start`, and marks every timer, callback and promise that it begins as part of `run`. */
export function runAsPartOf(run: HandlerRun, start: () => void): void {
  storage ??= new (process.getBuiltinModule("node:async_hooks").AsyncLocalStorage)();
  storage.run(run, start);
}

/** The handler whose work is running now, if `runAsPartOf` began that work. */
export function currentRun(): HandlerRun | undefined {
  return storage?.getStore();
}

/** While `work` runs, a handler's stray errors go to its own call, and not to the process. */
export async function supervised<Result>(
  work: (supervisor: Supervisor) => Promise<Result>,
): Promise<Result> {
  supervisedCalls += 1;
  restoreEmit ??= divertStrayErrors();
  try {
    return await work({ watch: runAsPartOf });
  } finally {
    supervisedCalls -= 1;
    if (supervisedCalls === 0) {
      restoreEmit?.();
      restoreEmit = undefined;
    }
  }
}

/**
 * Wraps `process.emit`, and returns the function that undoes that. A listener would not do, since a
 * test runner's own listener would still hear the error and fail the test run.
 */
function divertStrayErrors(): () => void {
  const emitter = process as unknown as { emit: Emit };
  const { emit } = emitter;
  const divertingEmit: Emit = (name, ...args) => {
    const run = STRAY_EVENTS.includes(name) ? currentRun() : undefined;
    if (!run) return emit.call(process, name, ...args);
    run.reportStray(args[0]);
    return true;
  };
  emitter.emit = divertingEmit;
  return () => {
    if (emitter.emit === divertingEmit) emitter.emit = emit;
  };
}
