import type { HandlerContext, HookContext } from "../define/hook.js";
import type { Deadline } from "./deadline.js";
import type { Supervisor } from "./handler-run.js";
import type { Logger } from "./logger.js";

/**
 * The state of one call. It travels in the handler's context, where a composition and a Stop hook's
 * cap find it, so that nothing about a call is global.
 */
export interface Call {
  /** Tells the hook apart from others where it keeps state between calls. */
  id: string;
  deadline: Deadline;
  supervisor?: Supervisor;
  describe?: (error: unknown) => string;
  /** Set for the rules of a composition whose own config says "block". */
  inheritsBlock?: boolean;
  /** A capped Stop hook sets this. It gives the output to send if the cap forbids a stray block. */
  replaceStrayBlock?: (reason: unknown) => object | undefined;
}

// A registered symbol, since the hook may come from another copy of this package.
const CALL = /*@__PURE__*/ Symbol.for("codex-kit.call");

export function contextFor(call: Call, logger: Logger): HandlerContext {
  const context = {
    logger,
    get signal(): AbortSignal {
      return call.deadline.signal;
    },
    [CALL]: call,
  };
  return context;
}

/** Undefined when the hook was called directly, as a test may do, or by an older runtime. */
export function callOf(context: HookContext): Call | undefined {
  return (context as { [CALL]?: Call })[CALL];
}
