import type { HookEventName } from "@codex-kit/protocol";
import { HOOK_EVENTS } from "@codex-kit/protocol/internal";
import { deniesByDefault, type HookSettings } from "../define/config.js";

type TimedSettings = Pick<HookSettings, "timeout" | "unexpectedError">;

/** Milliseconds. A stuck guard should not hold a turn for Codex's default of ten minutes. */
export const GUARD_TIMEOUT = 30_000;

const CODEX_DEFAULT_SECONDS = 600;

/**
 * The timeout that the hook's entry in hooks.json states, in milliseconds, if it states one.
 * @internal
 */
export function configuredTimeout({ timeout, unexpectedError }: TimedSettings): number | undefined {
  if (timeout !== undefined) return timeout;
  return unexpectedError === "block" ? GUARD_TIMEOUT : undefined;
}

/**
 * The milliseconds after which Codex gives up on the hook. Codex counts in whole seconds.
 * @internal
 */
export function codexTimeout(event: HookEventName, settings: TimedSettings): number {
  const timeout = configuredTimeout(settings);
  if (timeout !== undefined) return Math.ceil(timeout / 1000) * 1000;
  return (HOOK_EVENTS[event].defaultTimeoutSeconds ?? CODEX_DEFAULT_SECONDS) * 1000;
}

/** The last moment at which an answer surely reaches Codex: a quarter early, by 0.3 s to 2 s. */
export function lastSafeMoment(event: HookEventName, settings: TimedSettings): number {
  const timeout = codexTimeout(event, settings);
  const margin = Math.min(Math.max(timeout / 4, 300), 2000);
  return timeout - margin;
}

/**
 * Whether the runtime has an answer to send for a handler that is late. A hook with no policy has
 * one only if it has a timeout too, since watching ten minutes would slow every simple hook.
 */
export function answersWhenLate(event: HookEventName, settings: TimedSettings): boolean {
  // A resident hook's entry states Codex's default too, so the values are compared.
  const hasOwnTimeout = codexTimeout(event, settings) !== codexTimeout(event, {});
  if (deniesByDefault(event, settings)) return hasOwnTimeout;
  return settings.unexpectedError === "block" || settings.unexpectedError === "continue";
}

/** The milliseconds that a handler gets. To answer for it, the runtime stops waiting before Codex does. */
export function deadlineOf(event: HookEventName, settings: TimedSettings): number {
  if (answersWhenLate(event, settings)) return lastSafeMoment(event, settings);
  return codexTimeout(event, settings);
}
