// Rules run one after another, within the one timeout that Codex gives the process. That time is
// divided before any rule runs, so that no rule's share depends on how late another is.
import type { HookEventName } from "@codex-kit/protocol";
import { deadlineOf } from "../call/timeouts.js";
import type { HookSettings } from "../define/config.js";

/** The least that a rule with no timeout asks for, when the other rules' timeouts leave nothing. */
const LEAST_REQUEST_MS = 1000;

/**
 * The milliseconds that each rule may take. A rule with a timeout asks for the deadline that it
 * would have alone, and the others for equal parts of the rest. If that is more than there is, the
 * longest requests are cut first.
 */
export function shareTime(event: HookEventName, rules: HookSettings[], total: number): number[] {
  const hasTimeout = (rule: HookSettings): boolean => rule.timeout !== undefined;
  const timed = rules.filter(hasTimeout);
  const untimed = rules.filter((rule) => !hasTimeout(rule));

  const rest = total - sum(timed.map((rule) => deadlineOf(event, rule)));
  const equalPart = Math.max(rest / untimed.length, LEAST_REQUEST_MS);
  const requestOf = (rule: HookSettings): number =>
    hasTimeout(rule) ? deadlineOf(event, rule) : equalPart;
  const longest = longestShare(rules.map(requestOf), total);

  // A late guard denies the call, and then no other rule needs time. So the guards that have no
  // timeout can pool their parts.
  const pooled = untimed.filter(({ unexpectedError }) => unexpectedError === "block");
  return rules.map((rule) => {
    const parts = pooled.includes(rule) ? pooled.length : 1;
    return Math.min(requestOf(rule), longest) * parts;
  });
}

/** The limit to which long requests must be cut, so that all of them fit into `total`. */
function longestShare(requests: number[], total: number): number {
  const shortestFirst = requests.toSorted((first, second) => first - second);
  let timeLeft = total;
  for (const [index, request] of shortestFirst.entries()) {
    const equalPart = timeLeft / (requests.length - index);
    if (request > equalPart) return equalPart;
    timeLeft -= request;
  }
  return Infinity;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
