/**
 * Runs logging or a user's callback, and ignores its failure, which must never change an answer.
 * A promise that it returns may reject, too.
 */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    const result = action();
    if (result instanceof Promise) result.catch(() => {});
    return result;
  } catch {
    return undefined;
  }
}

/** A thrown value as text. Anything can be thrown, including values that `String` refuses. */
export function errorText(error: unknown): string {
  try {
    return String(error);
  } catch {
    return "an unprintable error";
  }
}

/** Like `errorText`, but without the name of the error's class. */
export function errorMessage(error: unknown): string {
  return errorText(error instanceof Error ? error.message : error);
}

/** The code of an error from Node, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
