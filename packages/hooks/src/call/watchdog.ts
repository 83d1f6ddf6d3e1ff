import { errorCode } from "../attempt.js";

const SLOT = "codex-kit.watched";

/**
 * Runs a function, and ends it if it takes too long. No timer can interrupt a synchronous loop, but
 * the VM's own watchdog can.
 *
 * @returns Whether the function finished in time.
 */
export function runWithin(milliseconds: number, run: () => void): boolean {
  const vm = process.getBuiltinModule("node:vm");
  // The VM runs only text, so the function is handed over in a global for the moment of the call.
  // Under a test runner with a sandbox, the VM's global object is not this module's.
  const globals: Record<string, unknown> = vm.runInThisContext("globalThis");
  globals[SLOT] = run;
  try {
    const timeout = Math.max(1, Math.round(milliseconds));
    vm.runInThisContext(`globalThis["${SLOT}"]()`, { timeout, displayErrors: false });
    return true;
  } catch (error) {
    if (errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  } finally {
    delete globals[SLOT];
  }
}
