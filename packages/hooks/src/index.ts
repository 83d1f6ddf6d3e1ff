export type { HookEventName, HookInput } from "@codex-kit/protocol";
export type { CallKind } from "./call/call.js";
export * from "./call/logger.js";
export { composeHooks } from "./compose/compose.js";
export type { HookRule } from "./compose/rule.js";
export { BlockError, EXIT_CODES } from "./define/block-error.js";
export type {
  HookConfig,
  HookErrorPhase,
  HookSettings,
  MatcherHookConfig,
  NoMatcherHookConfig,
  UnexpectedErrorHandler,
  UnexpectedErrorPolicy,
} from "./define/config.js";
export type * from "./define/event-types.js";
export type {
  AnyHook,
  HandlerContext,
  Hook,
  HookBuilder,
  HookContext,
  HookFunction,
  HookHandler,
  HookResult,
} from "./define/hook.js";
export * from "./define/hook-builders.js";
export {
  convertToHookOutput,
  type EventOutput,
  type HookOutput,
  type OutputBuilder,
  type RawOutput,
  rawOutput,
} from "./define/output.js";
export * from "./define/output-builders.js";
export type * from "./define/output-options.js";
export * from "./define/tools.js";
export { execute } from "./hosts/process/session.js";
export { inSandbox } from "./sandbox.js";
