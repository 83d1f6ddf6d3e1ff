import type { AnyHook } from "../define/hook.js";
import type { Host } from "./failure.js";

/** The one call that a hook's process serves. */
export interface Session extends Pick<Host, "bounded"> {
  serve(hook: AnyHook): Promise<void>;
}

/** The global that holds the session, which every copy of this package shares. The compiler puts its own there. */
export const SESSION_KEY = "codex-kit.session";

export const sessionSlot = globalThis as { [SESSION_KEY]?: Session };
