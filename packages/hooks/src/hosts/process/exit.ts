// How the process ends. Its exit code is part of the answer, so nothing else may choose it.
import { attempt } from "../../attempt.js";
import { runWithin } from "../../call/watchdog.js";

const EXIT_LISTENER_MS = 250;

/** `reallyExit` is Node's last step of exiting, in which every call of `process.exit` ends. */
const internals = process as unknown as { reallyExit(code: number): never; _exiting: boolean };

/** Sends every later `process.exit` to `onExit`, and returns the function that really exits. */
export function interceptExit(onExit: (code: number) => never): (code: number) => never {
  const { reallyExit } = internals;
  internals.reallyExit = onExit;
  return reallyExit;
}

/** Gives the hook's `exit` listeners a moment, unless `process.exit` has called them already. */
export function runExitListeners(exitCode: number): void {
  if (internals._exiting || process.listenerCount("exit") === 0) return;
  internals._exiting = true;
  attempt(() => runWithin(EXIT_LISTENER_MS, () => process.emit("exit", exitCode)));
}
