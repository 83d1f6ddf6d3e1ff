// Rules run one after another, within the one timeout that Codex gives the process. That time is
// divided before any rule runs, so that no rule's share depends on how late another is.
import type { HookEventName } from "@codex-kit/protocol";
import { deadlineOf } from "../call/timeouts.js";
import type { HookSettings } from "../define/config.js";

/** The least that a rule with no timeout asks for, when the other rules' timeouts leave nothing. */
const LEAST_REQUEST_MS = 1000;

/**
 * The milliseconds that each rule may take. A rule with a timeout asks for the deadline that it
 * would have alone, and the others for equal parts of the rest. If that is more than there is, all
 * are cut by the same factor.
 */
export function shareTime(event: HookEventName, rules: HookSettings[], total: number): number[] {
  const hasTimeout = (rule: HookSettings): boolean => rule.timeout !== undefined;
  const timed = rules.filter(hasTimeout);
  const untimed = rules.filter((rule) => !hasTimeout(rule));

  const rest = total - sum(timed.map((rule) => deadlineOf(event, rule)));
  const equalPart = Math.max(rest / untimed.length, LEAST_REQUEST_MS);
  const requestOf = (rule: HookSettings): number =>
    hasTimeout(rule) ? deadlineOf(event, rule) : equalPart;
  const factor = Math.min(1, total / sum(rules.map(requestOf)));

  // A late guard denies the call, and then no other rule needs time. So the guards that have no
  // timeout can pool their parts.
  const pooled = untimed.filter(({ unexpectedError }) => unexpectedError === "block");
  return rules.map((rule) => {
    const parts = pooled.includes(rule) ? pooled.length : 1;
    return requestOf(rule) * factor * parts;
  });
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
