import type { HookEventFacts, HookEventName } from "@codex-kit/protocol";
import { HOOK_EVENTS } from "@codex-kit/protocol/internal";

/** An event's row of the table with its name, for a host that must answer before it has the hook. */
export function eventNamed(name: HookEventName): HookEventFacts & { name: HookEventName } {
  return { ...HOOK_EVENTS[name], name };
}
