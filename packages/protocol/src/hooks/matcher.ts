/** How Codex reads a matcher: as matching all, as a list of exact names, or as a Rust regex. */
export function matcherNames(matcher: string | null | undefined): string[] | "all" | "regex" {
  if (!matcher || matcher === "*") return "all";
  return /^[\w|]+$/.test(matcher) ? matcher.split("|") : "regex";
}

/** Whether a matcher's names take in this value. `Edit` and `Write` also stand for apply_patch. */
export function namesMatch(names: readonly string[], value: string): boolean {
  return names.some(
    (name) => name === value || (value === "apply_patch" && (name === "Edit" || name === "Write")),
  );
}
