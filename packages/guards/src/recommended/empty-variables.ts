// Finds the variables whose being empty would change the path of an effect.
import type { Analysis, FileEffect } from "@codex-kit/hooks/files";
import { textsOf } from "../commands.js";
import { commandsBefore } from "../earlier-commands.js";
import { remembered } from "../remembered.js";

/** A word whose first run-time part is the output of a program that always prints something. */
const NEVER_EMPTY = /^[^$]*\$\((date|uuidgen|whoami|hostname|id)\b/;

export function variablesIn(text: string): string[] {
  return text.match(/(?<=\$\{?)\w+/g) ?? [];
}

/** The word that may be empty: the path itself, the folder of a `find`, or that of an earlier `cd`. */
export function wordThatMayBeEmpty(call: Analysis, { word, command }: FileEffect): string {
  if (word.includes("$") || !command) return word;
  const around = [command, ...command.wrappers, ...command.stdin.from];
  const finds = around.filter(({ name }) => name === "find");
  const { lastFolderChange } = commandsBefore(call, command);
  const candidates = lastFolderChange ? [...finds, lastFolderChange] : finds;
  const words = candidates.flatMap(({ args }) => textsOf(args));
  return words.find((text) => text.includes("$")) ?? word;
}

const checksOf = /*@__PURE__*/ remembered(({ commands }: Analysis) => {
  const argumentsOfAll = (names: string[]): string[] =>
    commands.filter(({ name }) => names.includes(name)).flatMap(({ args }) => textsOf(args));
  return {
    stopsAtUnset: argumentsOfAll(["set"]).some((text) => /^(-[a-z]*u[a-z]*|nounset)$/.test(text)),
    testedVariables: new Set(argumentsOfAll(["test", "[", ":"]).flatMap(variablesIn)),
  };
});

/** Whether the word cannot be empty, or the line has `set -u` or a test such as `[ -n "$OUT" ]`. */
export function isSureToBeSet(call: Analysis, word: string): boolean {
  if (NEVER_EMPTY.test(word)) return true;
  const { stopsAtUnset, testedVariables } = checksOf(call);
  // `set -u` does not stop at `${NAME:-}`.
  const hasDefault = /\$\{\w+:?-/.test(word);
  if (stopsAtUnset && !hasDefault) return true;
  return variablesIn(word).some((variable) => testedVariables.has(variable));
}
