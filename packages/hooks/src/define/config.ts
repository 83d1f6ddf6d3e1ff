import type { HookEventName, HookEventWith } from "@codex-kit/protocol";
import { HOOK_EVENTS } from "@codex-kit/protocol/internal";

/**
 * What happens when the hook itself breaks.
 * - `"error"`: the stack goes to stderr, the exit code is 1, and Codex goes on.
 * - `"continue"`: `{}` and exit code 0. For hooks that only advise.
 * - `"block"`: a deny that names the hook and the error. For guards.
 *
 * A hook with no policy follows `"error"`, except on PreToolUse. There the exit code is 2, which denies.
 */
export type UnexpectedErrorPolicy = "error" | "continue" | "block";

/** The step of a call at which it broke. */
export type HookErrorPhase = "read" | "parse" | "handler" | "serialize" | "write" | "cleanup";

/** Hears a failure before the policy applies. It is not awaited, and what it throws is ignored. */
export type UnexpectedErrorHandler = (error: unknown, phase: HookErrorPhase) => void;

/** The config that every event takes. */
export interface NoMatcherHookConfig {
  /**
   * Milliseconds, rounded up to whole seconds in hooks.json.
   * Default: 30,000 under `"block"`, else Codex's own (600,000; 1,000 on SessionEnd and Interrupt).
   */
  timeout?: number;
  /** What Codex shows while the hook runs. */
  statusMessage?: string;
  /** Without it, a PreToolUse hook that breaks denies the call, and other hooks follow `"error"`. */
  unexpectedError?: "error" | "continue";
  onUnexpectedError?: UnexpectedErrorHandler;
}

/** The config of an event that has a matcher. */
export interface MatcherHookConfig extends NoMatcherHookConfig {
  /** Exact, case-sensitive names joined by `|`, or else an unanchored Rust regex. Default: everything. */
  matcher?: string;
}

interface IgnoredMatcher {
  /** @deprecated Codex ignores the matcher on this event, and runs the hook every time. */
  matcher?: string;
}

interface Background {
  /** Runs beside the turn, so that it can block nothing. Codex 0.145.0 skips such a hook. */
  async?: boolean;
}

interface FailClosed extends Omit<NoMatcherHookConfig, "unexpectedError"> {
  /** A broken hook denies. */
  unexpectedError: "block";
  async?: false;
}

interface ContextLimit {
  /** Tokens. Codex moves longer context to a file. Default: about 2,500. */
  additionalContextLimit?: number;
}

interface ContinuationLimit {
  /** After this many blocks in one turn, the hook lets go and tells the user. Default: 10. */
  maxContinuations?: number;
}

type When<Event, Events, Then, Otherwise = unknown> = Event extends Events ? Then : Otherwise;
type GuardEvent = HookEventWith<{ isGuard: true }>;
/** The events on which a hook in the background would answer too late. */
type GateEvent = HookEventWith<{ gatesToolCall: true }>;

/** The config of one event's hook. */
export type HookConfig<Event extends HookEventName = HookEventName> = Event extends unknown
  ? (
      | (NoMatcherHookConfig & When<Event, GateEvent, { async?: false }, Background>)
      | When<Event, GuardEvent, FailClosed, never>
    ) &
      When<
        Event,
        HookEventWith<{ matcherField: string }>,
        Pick<MatcherHookConfig, "matcher">,
        IgnoredMatcher
      > &
      When<Event, HookEventWith<{ takesContext: true }>, ContextLimit> &
      When<Event, Exclude<HookEventWith<{ canBlock: true }>, GuardEvent>, ContinuationLimit>
  : never;

/** A hook's config, as properties of the hook. */
export interface HookSettings
  extends Omit<MatcherHookConfig, "unexpectedError">,
    Background,
    ContextLimit,
    ContinuationLimit {
  unexpectedError?: UnexpectedErrorPolicy;
}

/** Whether a hook denies when it breaks because it has no policy, and the call would otherwise run. */
export function deniesByDefault(event: HookEventName, { unexpectedError }: HookSettings): boolean {
  return unexpectedError === undefined && HOOK_EVENTS[event].failureRunsCall === true;
}
