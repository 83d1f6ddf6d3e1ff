// A bundle calls `start` before the author's code loads, and `serve` with the default export after it.
import { configuredTimeout } from "../../call/timeouts.js";
import type { AnyHook } from "../../define/hook.js";
import type { ProcessSettings } from "../hosted-call.js";
import { ProcessHost } from "./host.js";

/** Whatever takes the hook of a bundle that has loaded. */
export interface Session {
  serve(hook: AnyHook): Promise<void>;
}

/**
 * The global that holds the session, which every copy of this package shares. A program that loads
 * a bundle only to get its hook puts a session of its own there first.
 */
export const SESSION_KEY = "codex-kit.session";

const globals = globalThis as { [SESSION_KEY]?: Session };

/** Takes over stdio, errors and exit. A bundle calls it before the hook's own code loads. */
export function start(settings: ProcessSettings): void {
  globals[SESSION_KEY] ??= new ProcessHost(settings);
}

/** Answers the call that `start` read, and exits. */
export async function serve(hook: AnyHook): Promise<void> {
  await globals[SESSION_KEY]?.serve(hook);
}

/**
 * Runs a hook as this process: it reads stdin, answers and exits. This is for scripts that are not
 * compiled, and in a compiled bundle it does nothing. It cannot protect against what ran before it,
 * such as an import that prints.
 */
export async function execute(hook: AnyHook): Promise<void> {
  if (globals[SESSION_KEY]) return;
  const { hookEventName, unexpectedError } = hook;
  const name = process.argv[1]?.replace(/.*[\\/]/, "") ?? hookEventName;
  // With no timeout in its config, a script's entry in hooks.json may still have one of any length.
  const timeout = configuredTimeout(hook);
  start({ name, hookEventName, unexpectedError, timeout });
  await serve(hook);
}

/** Loads a bundle without letting it take over the process, and gives its default export. */
export async function importHook(bundle: string): Promise<unknown> {
  let exported: unknown;
  globals[SESSION_KEY] = {
    async serve(hook) {
      exported = hook;
    },
  };
  await import(process.getBuiltinModule("node:url").pathToFileURL(bundle).href);
  return exported;
}
