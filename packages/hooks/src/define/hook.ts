import type { HookEventName, HookEventWith, HookInput } from "@codex-kit/protocol";
import type { WireEvent } from "@codex-kit/protocol/internal";
import { type Logger, logger } from "../call/logger.js";
import type { HookConfig, HookSettings } from "./config.js";
import type { EventOutput, RawOutput } from "./output.js";

/** A hook's second argument. A test that calls a hook directly need only give a logger. */
export interface HookContext {
  /** Its entries name the call. */
  logger: Logger;
  /** Aborts at the call's deadline. Pass it to `fetch` or a child process. */
  signal?: AbortSignal;
}

/** A handler's second argument, which always has a signal. */
export interface HandlerContext extends HookContext {
  signal: AbortSignal;
}

/** A callable handler that carries its event and config. Make it a file's default export. */
export interface HookFunction<Input, Output, Event extends string> extends HookSettings {
  (input: Input, context: HookContext): Output | Promise<Output>;
  hookEventName: Event;
}

/** What a handler may return. Nothing is no opinion; a string, where allowed, is context for the model. */
export type HookResult<Event extends HookEventName> =
  | EventOutput<Event>
  | RawOutput
  | (Event extends HookEventWith<{ plainText: "context" }> ? string : never)
  | undefined;

/** The hook of one event. */
export type Hook<Event extends HookEventName> = HookFunction<
  HookInput<Event>,
  HookResult<Event>,
  Event
>;

/** Decides one call. */
export type HookHandler<Event extends HookEventName, Context = HookContext> = (
  input: HookInput<Event>,
  context: Context,
  // biome-ignore lint/suspicious/noConfusingVoidType: a handler with no return statement is valid
) => HookResult<Event> | void | Promise<HookResult<Event> | void>;

/** Makes the hook of one event. */
export type HookBuilder<Event extends HookEventName> = (
  config: HookConfig<Event>,
  handler: HookHandler<Event, HandlerContext>,
) => Hook<Event>;

/** The hook of any event. */
export type AnyHook = HookFunction<never, unknown, HookEventName>;

/** What a hook brings with it from the copy of this package that made it. */
export interface HookOrigin {
  event: WireEvent;
  logger: Logger;
}

// A project can hold two copies of this package, so hooks are marked with a registered symbol.
const ORIGIN = /*@__PURE__*/ Symbol.for("codex-kit.hook");

/** Undefined for anything that no hook builder made. */
export function originOf(value: unknown): HookOrigin | undefined {
  return (value as { [ORIGIN]?: HookOrigin } | null | undefined)?.[ORIGIN];
}

/** Like `originOf`, but throws if the value is not a hook. */
export function checkedOriginOf(hook: AnyHook): HookOrigin {
  const origin = originOf(hook);
  if (!origin) {
    throw new TypeError(
      `Expected a hook, such as preToolUseHook() returns, but got ${typeof hook}.`,
    );
  }
  return origin;
}

/** A copy of a hook with another handler, and with these settings in place of its own. */
export function deriveHook(
  hook: AnyHook,
  settings: HookSettings,
  handler: (input: never, context: HookContext) => unknown,
): AnyHook {
  return Object.assign(handler, hook, settings);
}

export function hookBuilder<Event extends HookEventName>(
  event: WireEvent<Event>,
): HookBuilder<Event> {
  return (config, handler) => {
    if (typeof handler !== "function") {
      throw new TypeError(`A ${event.name} hook takes a config, then a handler.`);
    }
    // The hook is a new function, since one handler may serve several hooks.
    const hook: HookHandler<Event> = (input, context) => handler(input, withSignal(context));
    const marks = { hookEventName: event.name, [ORIGIN]: { event, logger } };
    return Object.assign(hook, config, marks) as unknown as Hook<Event>;
  };
}

/** A hook that is called directly has no deadline, so its signal never aborts. */
function withSignal(context: HookContext): HandlerContext {
  if (context && "signal" in context) return context as HandlerContext;
  return { ...context, signal: new AbortController().signal };
}
