import type { TokenUsage } from "./types.js";

/** Input plus output, unless Codex gave a total. It is undefined when either is unknown. */
export function totalTokens(usage: TokenUsage | undefined): number | undefined {
  if (!usage) return undefined;
  const { total_tokens: total, input_tokens: input, output_tokens: output } = usage;
  if (typeof total === "number") return total;
  if (typeof input === "number" && typeof output === "number") return input + output;
  return undefined;
}

/** Works out a turn's own share, and the thread's new total, from the counts that it reported. */
export function accountTurn(
  reported: TokenUsage,
  earlierTotal: TokenUsage | undefined,
): { share: TokenUsage; total: TokenUsage } {
  if (!earlierTotal) return { share: reported, total: reported };

  const earlierCounts: Record<string, number | undefined> = earlierTotal;
  const differences: Record<string, number> = {};
  const sums: Record<string, number> = {};
  for (const [name, count] of Object.entries(reported)) {
    if (typeof count !== "number") continue;
    const earlierCount = earlierCounts[name] ?? 0;
    differences[name] = count - earlierCount;
    sums[name] = count + earlierCount;
  }

  // Codex normally reports running totals, which only grow. A smaller count, such as the zeros of
  // a blocked prompt, is this turn's own usage, so add it to the earlier total.
  const isOwnUsage = Object.values(differences).some((difference) => difference < 0);
  if (isOwnUsage) return { share: reported, total: sums };
  return { share: differences, total: reported };
}
