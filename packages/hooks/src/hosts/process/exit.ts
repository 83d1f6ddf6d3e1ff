// How the process ends. Its exit code is part of the answer, so nothing else may choose it.
import { attempt } from "@codex-kit/protocol/internal";
import { runWithin } from "../../call/watchdog.js";

const EXIT_LISTENER_MS = 250;
/** An exit that takes this long is stuck. */
const STUCK_EXIT_MS = 1000;

/** `reallyExit` is Node's last step of exiting, in which every call of `process.exit` ends. */
const internals = process as unknown as {
  reallyExit(code: number): never;
  _exiting: boolean;
  /** Node has this from 22.15 on. */
  execve?(file: string, args: string[], env: object): never;
};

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

/** Whether Node lists a file or DNS request in its thread pool. It waits for those as it exits. */
export function mayHangAtExit(): boolean {
  return process.getActiveResourcesInfo().some((name) => /^(FSReq|Get\w+InfoReq)/.test(name));
}

/** Whether `exitWithoutWaiting` works here. */
export function canExitWithoutWaiting(): boolean {
  return internals.execve !== undefined && process.platform !== "win32";
}

/**
 * Exits although work is stuck in the thread pool, by replacing Node with a shell that only exits.
 * Unlike a kill, this keeps the exit code, so any answer holds. It returns if Node refuses.
 */
export function exitWithoutWaiting(exitCode: number): void {
  attempt(() => internals.execve?.("/bin/sh", ["sh", "-c", `exit ${exitCode}`], {}));
}

/**
 * Kills the process ($1) after a wait ($2), unless it exits first. Its exit closes the pipe on
 * stdin, which ends `read`.
 */
const KILLER = '(command -p sleep "$2" && kill -KILL "$1") & read -r _; kill $!';

/**
 * Makes sure that the process ends in time. If work is stuck in the thread pool, Node never
 * finishes exiting, and by then no JavaScript runs. So another process has to keep watch.
 *
 * @param timeLeft - The milliseconds until Codex gives up on the hook.
 * @returns Whether the watch has begun.
 */
export function killIfExitHangs(timeLeft: number): boolean {
  if (process.platform === "win32") return false;
  const waitMs = Math.min(Math.max(timeLeft / 2, 50), STUCK_EXIT_MS);
  const args = ["-c", KILLER, "sh", String(process.pid), (waitMs / 1000).toFixed(2)];
  try {
    const { spawn } = process.getBuiltinModule("node:child_process");
    return spawn("/bin/sh", args, { stdio: ["pipe", "ignore", "ignore"] }).pid !== undefined;
  } catch {
    // No process can be started, so the answer has to do without the watch.
    return false;
  }
}
