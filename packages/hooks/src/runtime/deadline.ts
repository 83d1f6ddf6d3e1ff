import type { Host } from "./failure.js";
import { SESSION_KEY, type Session, sessionSlot } from "./session.js";

/** Only the VM can end a synchronous loop. Returns false if it had to. */
export function runWithin(milliseconds: number, run: () => void): boolean {
  Object.assign(sessionSlot[SESSION_KEY] as Session, { run });
  const options = { timeout: Math.max(1, Math.round(milliseconds)), displayErrors: false };
  try {
    process
      .getBuiltinModule("node:vm")
      .runInThisContext(`globalThis["${SESSION_KEY}"].run()`, options);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  }
}

/** Calls `fail` early enough to answer before Codex gives up, and returns the way to run a handler under that limit. */
export function setDeadline(timeout: number, fail: (error: Error) => never): Host["bounded"] {
  // Codex counts whole seconds.
  const limit = Math.ceil(timeout / 1000) * 1000;
  const deadline = limit - Math.min(Math.max(limit / 4, 300), 2000);
  const left = (): number => deadline - process.uptime() * 1000;
  const late = (): never => fail(new Error(`It timed out after ${deadline} ms`));
  setTimeout(late, Math.max(1, left())).unref();
  return <Result>(run: () => Result): Result => {
    let result: Result | undefined;
    return runWithin(left(), () => (result = run())) ? (result as Result) : late();
  };
}
