// `maxContinuations`: Codex lets a Stop hook keep the model working for ever, so the cap is ours.
import type { HookInput } from "@codex-kit/protocol";
import type { WireEvent } from "@codex-kit/protocol/internal";
import { callOf } from "../call/call.js";
import { isThenable } from "../call/handler-run.js";
import { denialOf } from "../decision/decision.js";
import { withFindings } from "../decision/findings.js";
import { readDecision } from "../decision/read.js";
import { countBlock, openBlockCount } from "./block-count.js";
import { isBlockError } from "./block-error.js";
import { type HandlerContext, type HookBuilder, type HookHandler, hookBuilder } from "./hook.js";
import { type EventOutput, outputBuilder } from "./output.js";

type StopEvent = "Stop" | "SubagentStop";
type StopHandler = HookHandler<StopEvent, HandlerContext>;
type StopResult = Awaited<ReturnType<StopHandler>>;

const DEFAULT_CAP = 10;

/** Numbers the capped hooks in the order of their making, since one bundle can hold several. */
let cappedHooksMade = 0;

/** A hook builder that also honours `maxContinuations`. */
export function cappedBuilder<Event extends StopEvent>(
  event: WireEvent<Event>,
): HookBuilder<Event> {
  const build = hookBuilder<StopEvent>(event);
  const buildCapped: HookBuilder<StopEvent> = (config, handler) => {
    const cap = config?.maxContinuations ?? DEFAULT_CAP;
    if (typeof handler !== "function") return build(config, handler);
    if (!Number.isInteger(cap) || cap < 0) {
      throw new RangeError(`maxContinuations must be a whole number, not ${cap}.`);
    }
    return build(config, withCap(event, cap, handler));
  };
  return buildCapped as unknown as HookBuilder<Event>;
}

function withCap(event: WireEvent<StopEvent>, cap: number, handler: StopHandler): StopHandler {
  cappedHooksMade += 1;
  const hookNumber = cappedHooksMade;

  return (input, context) => {
    const call = callOf(context);

    /** Counts a block. Once the cap is reached, it returns the output to send in its place. */
    function replaceBlock(reason: unknown): EventOutput<StopEvent> | undefined {
      const countFile = findCountFile(`${call?.id ?? event.name} ${hookNumber}`, input);
      if (mayBlock(countFile, cap, input)) return undefined;
      const why = countFile
        ? `after ${cap} continuations`
        : "since it could not count its continuations";
      const systemMessage = `A ${event.name} hook let go ${why}. It still says: ${reason}`;
      context.logger.warn(systemMessage);
      const output = outputBuilder(event.name)({ systemMessage });
      return withFindings(output, [{ outcome: "gave-up", reason: systemMessage }]);
    }

    function capReturned(returned: StopResult): StopResult {
      const reason = blockReasonIn(event, returned);
      return reason === undefined ? returned : (replaceBlock(reason) ?? returned);
    }

    function capThrown(error: unknown): StopResult {
      const replacement = isBlockError(error) ? replaceBlock(error.reason) : undefined;
      if (replacement) return replacement;
      throw error;
    }

    if (call) call.replaceStrayBlock = replaceBlock;
    // A handler that answers at once must still do so, for a test that calls the hook directly.
    try {
      const returned = handler(input, context);
      if (isThenable(returned)) return Promise.resolve(returned).then(capReturned, capThrown);
      return capReturned(returned);
    } catch (error) {
      return capThrown(error);
    }
  };
}

function blockReasonIn(event: WireEvent, returned: unknown): string | undefined {
  try {
    return denialOf(readDecision(event, returned, event.name));
  } catch {
    // The value is no answer at all, which `dispatch` will report.
    return undefined;
  }
}

function findCountFile(hookId: string, input: HookInput<StopEvent>): string | undefined {
  try {
    return openBlockCount(hookId, input);
  } catch {
    // The temporary folder cannot be used. `mayBlock` copes with that.
    return undefined;
  }
}

function mayBlock(file: string | undefined, cap: number, input: HookInput<StopEvent>): boolean {
  // With nowhere to count, Codex's own flag still allows one block, and no loop.
  const isFirstBlock = cap > 0 && !input.stop_hook_active;
  if (!file) return isFirstBlock;
  try {
    return countBlock(file, cap);
  } catch {
    return isFirstBlock;
  }
}
