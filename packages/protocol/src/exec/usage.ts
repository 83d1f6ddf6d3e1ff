import type { TokenUsage } from "./types.js";

/** Input plus output, unless Codex gave a total. Undefined when either is unknown. */
export function totalTokens(usage: TokenUsage | undefined): number | undefined {
  const { total_tokens, input_tokens, output_tokens } = usage ?? {};
  return (
    total_tokens ??
    (input_tokens == null || output_tokens == null ? undefined : input_tokens + output_tokens)
  );
}

/** Splits what a turn reported, which is normally the thread's running total, into that and the turn's share. */
export function accountTurn(
  reported: TokenUsage,
  before: TokenUsage | undefined,
): { share: TokenUsage; total: TokenUsage } {
  if (!before) return { share: reported, total: reported };
  const earlier = before as Record<string, number | undefined>;
  const counts = Object.entries(reported).filter(([, count]) => typeof count === "number");
  const shifted = (sign: 1 | -1): TokenUsage =>
    Object.fromEntries(counts.map(([name, count]) => [name, count + sign * (earlier[name] ?? 0)]));
  // A total cannot fall, so this turn counted alone: a blocked prompt reports zeros.
  const countedAlone = counts.some(([name, count]) => count < (earlier[name] ?? 0));
  return countedAlone
    ? { share: reported, total: shifted(1) }
    : { share: shifted(-1), total: reported };
}
