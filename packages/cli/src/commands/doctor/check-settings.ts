import { HOOK_EVENTS, type HookEventName } from "@codex-kit/protocol";
import { checkMatcher } from "../../diagnostics/check-matcher.js";
import { asWarning, type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import type { ConfiguredHook } from "./configured-hooks.js";

/** Checks what every type of handler has: its matcher, its timeout and whether it is async. */
export async function checkSettings(
  event: HookEventName,
  { matcher, handler, place, record }: ConfiguredHook,
): Promise<Diagnostic[]> {
  const { gatesToolCall, maxTimeoutSeconds } = HOOK_EVENTS[event];
  const findings = matcher === null ? [] : await checkMatcher(event, matcher, place);

  if (handler.async === true && gatesToolCall) {
    findings.push(asWarning(diagnostic("async-guard", place, { event })));
  }

  const timeout = Number(handler.timeout);
  if (maxTimeoutSeconds && timeout > maxTimeoutSeconds) {
    const cap = String(maxTimeoutSeconds);
    findings.push(asWarning(diagnostic("timeout-over-cap", place, { event, cap })));
  } else if (!record && looksLikeMilliseconds(timeout)) {
    const facts = { timeout: String(timeout), seconds: String(Math.ceil(timeout / 1000)) };
    findings.push(diagnostic("timeout-in-milliseconds", place, facts));
  }
  return findings;
}

/** A number such as 1800 or 3600 is whole minutes, and so was probably meant as seconds. */
function looksLikeMilliseconds(timeout: number): boolean {
  const isMeantAsMinutes = timeout % 60 === 0 && timeout % 500 !== 0;
  return timeout >= 1000 && !isMeantAsMinutes;
}
