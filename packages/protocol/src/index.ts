export * from "./exec/accessors.js";
export * from "./exec/failure.js";
export { type ForeignFormat, StreamFormatError } from "./exec/foreign-input.js";
export type * from "./exec/query-result.js";
export * from "./exec/read.js";
export type * from "./exec/types.js";
export { totalTokens } from "./exec/usage.js";
export {
  HOOK_EVENT_NAMES,
  HOOK_EVENTS,
  type HookEventFacts,
  type HookEventName,
  type HookEventWith,
} from "./hooks/events.js";
export { judgeHook } from "./hooks/judge.js";
export type * from "./hooks/types.js";
export * from "./options.js";
export * from "./version.js";
