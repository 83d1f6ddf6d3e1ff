import type { CommandRecord, NestedCommand } from "../types.js";

/**
 * The records of related programs, by name in lower case. In a key, `|` joins the names of one
 * program, and a space separates programs that are alike. A record is built when it is first used.
 */
export type Family = Record<string, () => CommandRecord>;

/** The options of a program that takes a count as an option, as in `head -20`. */
export const DIGITS = "0 1 2 3 4 5 6 7 8 9";

/** The `runs` of a program that takes a helper's command as the value of these options. */
export function helpersIn(...options: string[]): CommandRecord["runs"] {
  return (call) => call.values(...options).map((command) => ({ suspects: [command] }));
}

/** The record of a command that opens no file, runs nothing, and may change something else. */
export function withoutFiles(options?: string): CommandRecord {
  return { options, effects: () => [] };
}

/** What an interpreter runs when it reads its code from stdin, as with `python -`. */
export function codeFromStdin(): NestedCommand[] {
  return [{ script: "stdin", language: "other" }];
}
