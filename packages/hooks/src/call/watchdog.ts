import type { Script } from "node:vm";
import { errorCode } from "@codex-kit/protocol/internal";

const SLOT = "codex-kit.watched";

/** The VM runs only text, so a function is handed over in a global for the moment of the call. */
interface Caller {
  globals: Record<string, unknown>;
  script: Script;
}

let caller: Caller | undefined;

function makeCaller(): Caller {
  const vm = process.getBuiltinModule("node:vm");
  // Under a test runner with a sandbox, the VM's global object is not this module's.
  const globals = vm.runInThisContext("globalThis");
  return { globals, script: new vm.Script(`globalThis["${SLOT}"]()`) };
}

/**
 * Runs a function, and ends it if it takes too long. No timer can interrupt a synchronous loop, but
 * the VM's own watchdog can.
 *
 * @returns Whether the function finished in time.
 */
export function runWithin(milliseconds: number, run: () => void): boolean {
  caller ??= makeCaller();
  const { globals, script } = caller;
  globals[SLOT] = run;
  try {
    const timeout = Math.max(1, Math.round(milliseconds));
    script.runInThisContext({ timeout, displayErrors: false });
    return true;
  } catch (error) {
    if (errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  } finally {
    delete globals[SLOT];
  }
}
