import type { TokenUsage } from "../exec/types.js";
import { totalTokens } from "../exec/usage.js";
import { asFields, type Fields } from "./fields.js";

type Counts = Record<string, number | undefined>;

/** Turns the running totals of a session file into what each step added. */
export class UsageMeter {
  #previous: TokenUsage | undefined;
  /** A fork's total starts at its parent's, which its own file may not hold. */
  readonly #startsAboveZero: boolean;
  /** Once responses are recorded one by one, the totals only repeat them. */
  #hasResponseRecords = false;
  /**
   * The totals at which counting broke off. Two Codex processes can write to one thread, each with
   * a total of its own, and then the count carries on from one of these.
   */
  readonly #abandonedTotals = new Set<number>();

  constructor(startsAboveZero: boolean) {
    this.#startsAboveZero = startsAboveZero;
  }

  /** Reads a `token_usage_record`, and returns the tokens of its response. */
  readResponse(payload: Fields): TokenUsage | undefined {
    const isFirst = !this.#hasResponseRecords;
    this.#hasResponseRecords = true;
    const threadTotal = sizeOf(countsIn(payload.thread_token_usage));
    // A running total that came just before the first such record may include its response.
    const wasCounted = isFirst && threadTotal > 0 && threadTotal === sizeOf(this.#previous);
    return wasCounted ? undefined : countsIn(payload.usage);
  }

  /** Reads a `token_count` event, and returns the tokens that it adds. */
  readTotal(payload: Fields): TokenUsage | undefined {
    const info = asFields(payload.info);
    const total = runningTotalIn(payload);
    if (!total || this.#hasResponseRecords) return undefined;
    const last = countsIn(info.last_token_usage);
    const previous = this.#previous;
    this.#previous = total;

    // When the context overflows, Codex zeroes its counts and makes the total the window's size.
    if (total.input_tokens === 0 && total.output_tokens === 0) return undefined;
    if (!previous) return this.#startsAboveZero ? last : total;
    return this.#stepBetween(previous, total, last);
  }

  #stepBetween(previous: TokenUsage, total: TokenUsage, last?: TokenUsage): TokenUsage | undefined {
    const growth = sizeOf(total) - sizeOf(previous);
    if (growth === 0) return undefined;
    const difference = combine(total, previous, -1);
    if (growth === sizeOf(last)) return difference;

    const repeatsAbandoned = this.#abandonedTotals.has(sizeOf(total));
    const continuesAbandoned = this.#abandonedTotals.has(sizeOf(total) - sizeOf(last));
    // A count that starts again can pass its old total with its very first response.
    const startedAgain = sizeOf(total) === sizeOf(last);
    const hasBrokenOff = startedAgain || repeatsAbandoned || continuesAbandoned;
    if (growth > 0 && !hasBrokenOff) return difference;

    // The total started again or switched to another count, so only the last response is new.
    this.#abandonedTotals.add(sizeOf(previous));
    if (repeatsAbandoned && !startedAgain) return undefined;
    return last ?? total;
  }
}

/** The running total that a `token_count` event gives. */
export function runningTotalIn(event: Fields): TokenUsage | undefined {
  return countsIn(asFields(event.info).total_token_usage);
}

/**
 * The sum of two usages. A count that neither has stays absent.
 * @internal
 */
export function addUsage(sum: TokenUsage | undefined, step: TokenUsage): TokenUsage {
  return combine(sum ?? {}, step, 1);
}

/** Adds or subtracts each count. No count falls below zero. */
function combine(first: Counts, second: Counts, sign: 1 | -1): TokenUsage {
  const result = { ...first };
  for (const [name, count = 0] of Object.entries(second)) {
    result[name] = Math.max(0, (first[name] ?? 0) + sign * count);
  }
  return result;
}

function countsIn(value: unknown): TokenUsage | undefined {
  const counts = Object.entries(asFields(value)).filter(
    ([name, count]) => name.endsWith("_tokens") && typeof count === "number",
  );
  return counts.length > 0 ? Object.fromEntries(counts) : undefined;
}

function sizeOf(usage: TokenUsage | undefined): number {
  return totalTokens(usage) ?? 0;
}
