import type { HookEventName, HookEventWith, HookInput } from "@codex-kit/protocol";
import type { WireEvent } from "@codex-kit/protocol/wire";
import { type Logger, logger } from "../logger.js";
import type { HookConfig, HookSettings } from "./config.js";
import type { EventOutput, RawOutput } from "./output.js";

/** A handler's second argument. */
export interface HookContext {
  logger: Logger;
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
export type HookHandler<Event extends HookEventName> = (
  input: HookInput<Event>,
  context: HookContext,
  // biome-ignore lint/suspicious/noConfusingVoidType: a handler with no return statement is valid
) => HookResult<Event> | void | Promise<HookResult<Event> | void>;

/** Makes the hook of one event. */
export type HookBuilder<Event extends HookEventName> = (
  config: HookConfig<Event>,
  handler: HookHandler<Event>,
) => Hook<Event>;

/** The hook of any event. */
export type AnyHook = HookFunction<never, unknown, HookEventName>;

/** What a hook brings with it from the copy of this package that made it. */
export interface HookOrigin {
  event: WireEvent;
  logger: Logger;
}

// Not instanceof: a project can hold two copies of this package.
const ORIGIN = /*@__PURE__*/ Symbol.for("codex-kit.hook");

/** Undefined for anything that no hook builder made. */
export function originOf(value: unknown): HookOrigin | undefined {
  return Object(value)[ORIGIN];
}

export function hookBuilder<Event extends HookEventName>(
  event: WireEvent<Event>,
): HookBuilder<Event> {
  return (config, handler) => {
    if (typeof handler !== "function")
      throw new TypeError(`A ${event.name} hook takes a config, then a handler.`);
    // A new function, since one handler may serve several hooks.
    const hook: HookHandler<Event> = (input, context) => handler(input, context);
    return Object.assign(hook, config, {
      hookEventName: event.name,
      [ORIGIN]: { event, logger },
    }) as unknown as Hook<Event>;
  };
}
