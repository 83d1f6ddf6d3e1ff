/**
 * What is so, why it matters, and what to do. An error stops a build, and in `doctor` it means that
 * a hook will not work.
 */
export interface Wording {
  severity: "error" | "warning";
  message: string;
  consequence: string;
  fix: string;
}

/** The named values that a message is filled in with. */
export type Facts<Name extends string> = Record<Name, string>;

/** The facts of a message that is always the same. */
export type None = Record<string, never>;

export function error(message: string, consequence: string, fix: string): Wording {
  return { severity: "error", message, consequence, fix };
}

export function warning(message: string, consequence: string, fix: string): Wording {
  return { severity: "warning", message, consequence, fix };
}

export function quoted(text: string): string {
  return JSON.stringify(text);
}
