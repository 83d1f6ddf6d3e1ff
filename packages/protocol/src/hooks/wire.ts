import type { HookEventFacts, HookEventName } from "./events.js";

/** An event's row of the table, with a check for each field of its input. */
export interface WireEvent<Name extends HookEventName = HookEventName>
  extends Omit<HookEventFacts, "since" | "matcherValues"> {
  readonly name: Name;
  readonly fields: Readonly<Record<string, (value: unknown) => boolean>>;
}
