// What a hook needs of the protocol at run time. A bundle carries only the parts that it uses.
import type { HookEventFacts, HookEventName } from "./events.js";

export * from "../generated/wire-events.js";
export { codexHome } from "../node/codex-home.js";
export { HOOK_EVENTS } from "./events.js";
export { isBlank, MAX_ANSWER_DEPTH, nestsDeeperThan, trimLikeCodex } from "./json-rules.js";
export { judgeHook } from "./judge.js";
export { aliasesOf, matcherApplies, matcherNames, namesMatch } from "./matcher.js";

/** An event's row of the table, with a check for each field of its input. */
export interface WireEvent<Name extends HookEventName = HookEventName>
  extends Omit<HookEventFacts, "since" | "matcherValues"> {
  readonly name: Name;
  readonly fields: Readonly<Record<string, (value: unknown) => boolean>>;
}
