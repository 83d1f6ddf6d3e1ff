import type { ShellArguments } from "./command.js";
import type { ShellWord } from "./types.js";

/** Whether any of these spellings of an option is given. */
export function isGiven({ options }: ShellArguments, ...spellings: string[]): boolean {
  return options.some(({ names }) => names.some((name) => spellings.includes(name)));
}

/** The values of all the options that have one of these spellings. */
export function valuesOf({ options }: ShellArguments, ...spellings: string[]): ShellWord[] {
  const given = options.filter(({ names }) => names.some((name) => spellings.includes(name)));
  return given.flatMap(({ value }) => value ?? []);
}
