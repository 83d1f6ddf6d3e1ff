// Finds the variables whose being empty would change the path of an effect.
import type { Analysis, FileEffect } from "@codex-kit/hooks/files";
import { textsOf } from "../commands.js";
import { changesFolder } from "../folder-changes.js";

/** A word whose first run-time part is the output of a program that always prints something. */
const NEVER_EMPTY = /^[^$]*\$\((date|uuidgen|whoami|hostname|id)\b/;

export function variablesIn(text: string): string[] {
  return text.match(/(?<=\$\{?)\w+/g) ?? [];
}

/** The word that may be empty: the path itself, the folder of a `find`, or that of an earlier `cd`. */
export function wordThatMayBeEmpty({ commands }: Analysis, { word, command }: FileEffect): string {
  if (word.includes("$") || !command) return word;
  const around = [command, ...command.wrappers, ...command.stdin.from];
  const finds = around.filter(({ name }) => name === "find");
  const earlier = commands.slice(0, commands.indexOf(command));
  const candidates = [...finds, ...earlier.filter(changesFolder).slice(-1)];
  const words = candidates.flatMap(({ args }) => textsOf(args));
  return words.find((text) => text.includes("$")) ?? word;
}

/** Whether the word cannot be empty, or the line has `set -u` or a test such as `[ -n "$OUT" ]`. */
export function isSureToBeSet({ commands }: Analysis, word: string): boolean {
  if (NEVER_EMPTY.test(word)) return true;
  const variables = variablesIn(word);
  // `set -u` does not stop at `${NAME:-}`.
  const hasDefault = /\$\{\w+:?-/.test(word);
  return commands.some(({ name, args }) => {
    if (name === "set")
      return !hasDefault && args.some(({ text }) => /^(-[a-z]*u[a-z]*|nounset)$/.test(text));
    if (name !== "test" && name !== "[" && name !== ":") return false;
    const tested = args.flatMap(({ text }) => variablesIn(text));
    return tested.some((variable) => variables.includes(variable));
  });
}
