import type { HookInput } from "@codex-kit/protocol";
import type { UnexpectedErrorPolicy } from "../define/config.js";
import type { HandlerContext, HookContext } from "../define/hook.js";
import type { Deadline } from "./deadline.js";
import type { Supervisor } from "./handler-run.js";
import type { Logger } from "./logger.js";

/**
 * How real a call is.
 * - `"live"`: Codex made it, so the hook may look at the repository and store things.
 * - `"trial"`: `codex-kit run` or `doctor --probe` made it. The hook may look, and stores nothing.
 * - `"test"`: `runHook`, `replay` or a program made it. The hook neither asks git nor stores anything.
 */
export type CallKind = "live" | "trial" | "test";

/** A bundle that is started with this variable takes its call for a trial. */
export const TRIAL_VARIABLE = "CODEX_KIT_TRIAL";

/**
 * The state of one call. It travels in the handler's context, where a composition and a Stop hook's
 * cap find it, so that nothing about a call is global.
 */
export interface Call {
  /** Tells the hook apart from others where it keeps state between calls. */
  id: string;
  /** What reasons call the hook, such as its file's name. */
  name: string;
  kind: CallKind;
  /** Whether the hook's entry has a guard's lesser entries beside it, which take the user's reply. */
  hasLesserEntries: boolean;
  /** For a rule of a composition: the input as Codex sent it, before any rule rewrote it. */
  sentInput?: HookInput;
  deadline: Deadline;
  supervisor?: Supervisor;
  describe?: (error: unknown) => string;
  /** The policy in the config of the composition, for those of its rules that have none. */
  inheritedPolicy?: UnexpectedErrorPolicy;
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

/** Undefined when the hook was called directly, as a test may do. */
export function callOf(context: HookContext): Call | undefined {
  return (context as { [CALL]?: Call })[CALL];
}
