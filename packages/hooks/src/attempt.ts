/** Runs diagnostics and the like, whose failure must never change an answer. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    const result = action();
    if (result instanceof Promise) result.catch(() => {});
    return result;
  } catch {
    return undefined;
  }
}

/** Anything can be thrown, and not everything can be printed. */
export function errorText(error: unknown): string {
  return attempt(() => String(error)) ?? "an unprintable error";
}
