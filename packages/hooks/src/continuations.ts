import type { HookInput } from "@codex-kit/protocol";
import type { WireEvent } from "@codex-kit/protocol/wire";
import { attempt } from "./attempt.js";
import { type BlockCount, openBlockCount } from "./block-count.js";
import { isBlockError } from "./define/block-error.js";
import { type HookBuilder, type HookHandler, hookBuilder } from "./define/hook.js";
import { outputBuilder } from "./define/output.js";
import { fieldsOf, refusalIn } from "./runtime/honour.js";

type StopEvent = "Stop" | "SubagentStop";

/** Tells apart the capped hooks of one bundle. */
let hooksMade = 0;

/** A hook builder that also honours `maxContinuations`. */
export function cappedBuilder<Event extends StopEvent>(
  event: WireEvent<Event>,
): HookBuilder<Event> {
  const build = hookBuilder<StopEvent>(event);
  const capped: HookBuilder<StopEvent> = (config, handler) => {
    const cap = config?.maxContinuations;
    if (cap === undefined || typeof handler !== "function") return build(config, handler);
    if (!Number.isInteger(cap) || cap < 0)
      throw new RangeError(`maxContinuations must be a whole number, not ${cap}.`);
    return build(config, withCap(event, cap, `${process.argv[1]} ${++hooksMade}`, handler));
  };
  return capped as unknown as HookBuilder<Event>;
}

function withCap(
  event: WireEvent<StopEvent>,
  cap: number,
  id: string,
  handler: HookHandler<StopEvent>,
): typeof handler {
  return async (input, context) => {
    const count = attempt(() => openBlockCount(id, input));
    const letGo = (reason: unknown): ReturnType<typeof handler> => {
      const why = count
        ? `after ${cap} continuations`
        : "since it could not count its continuations";
      const systemMessage = `A ${event.name} hook let go ${why}. It still says: ${reason ?? "keep working"}`;
      context.logger.warn(systemMessage);
      return outputBuilder(event.name)({ systemMessage });
    };
    try {
      const returned = await handler(input, context);
      const fields = attempt(() => fieldsOf(event, returned)) ?? {};
      return !refusalIn(fields) || mayBlock(count, cap, input) ? returned : letGo(fields.reason);
    } catch (error) {
      if (!isBlockError(error) || mayBlock(count, cap, input)) throw error;
      return letGo(error.reason);
    }
  };
}

function mayBlock(
  count: BlockCount | undefined,
  cap: number,
  input: HookInput<StopEvent>,
): boolean {
  // With nowhere to count, Codex's own flag still allows one block and no loop.
  return attempt(() => count?.addBelow(cap)) ?? (cap > 0 && !input.stop_hook_active);
}
