export type { HookEventName, HookInput } from "@codex-kit/protocol";
export { BlockError, EXIT_CODES, type ExitCode } from "./block-error.js";
export { composeHooks, type HookRule } from "./compose.js";
export type {
  HookConfig,
  HookErrorPhase,
  HookSettings,
  MatcherHookConfig,
  NoMatcherHookConfig,
  UnexpectedErrorHandler,
  UnexpectedErrorPolicy,
} from "./config.js";
export type * from "./event-types.js";
export type {
  AnyHook,
  Hook,
  HookBuilder,
  HookContext,
  HookFunction,
  HookHandler,
  HookResult,
} from "./hook.js";
export * from "./hook-builders.js";
export * from "./logger.js";
export {
  convertToHookOutput,
  type EventOutput,
  type HookOutput,
  type OutputBuilder,
  type RawOutput,
  rawOutput,
} from "./output.js";
export * from "./output-builders.js";
export type * from "./output-options.js";
export { execute } from "./runtime/process.js";
export * from "./tools.js";
