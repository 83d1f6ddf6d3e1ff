/** The levels of arrays and objects that Codex reads in a hook's answer. */
export const MAX_ANSWER_DEPTH = 127;

/**
 * Whether Codex sees only white space here. Rust counts U+0085 as white space and U+FEFF as text,
 * and JavaScript does the reverse.
 */
export function isBlank(text: string): boolean {
  return !/[^\s\x85]|\uFEFF/.test(text);
}

/** Removes the white space that Codex would, from both ends or only the last. */
export function trimLikeCodex(text: string, ends: "both" | "last" = "both"): string {
  let start = 0;
  let end = text.length;
  while (end > 0 && isBlank(text.charAt(end - 1))) end--;
  if (ends === "both") {
    while (start < end && isBlank(text.charAt(start))) start++;
  }
  return text.slice(start, end);
}

/** Whether a JSON value has more levels of arrays and objects than this. */
export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  return Object.values(value).some((inner) => nestsDeeperThan(inner, levels - 1));
}
