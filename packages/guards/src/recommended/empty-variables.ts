// Finds the variables whose being empty would change the path of an effect.
import type { Analysis, FileEffect } from "@codex-kit/hooks/files";
import { commandsAround, textsOf } from "../commands.js";
import { summaryBefore } from "../earlier-commands.js";
import { remembered } from "../remembered.js";

/** A word whose first run-time part is the output of a program that always prints something. */
const NEVER_EMPTY = /^[^$]*\$\((date|uuidgen|whoami|hostname|id)\b/;

export function variablesIn(text: string): string[] {
  return text.match(/(?<=\$\{?)\w+/g) ?? [];
}

/** The word of an effect that has a variable in it which the line does not check, if there is one. */
export function wordThatMayBeEmpty(call: Analysis, effect: FileEffect): string | undefined {
  return wordsBehindPath(call, effect).find((word) => !isSureToBeSet(call, word));
}

/** The path itself if it has a variable, or else the words of its `find` and of the `cd` before it. */
function wordsBehindPath(call: Analysis, { word, command }: FileEffect): string[] {
  if (word.includes("$") || !command) return [word];
  const finds = commandsAround(command).filter(({ name }) => name === "find");
  const { lastFolderChange } = summaryBefore(call, command);
  const candidates = lastFolderChange ? [...finds, lastFolderChange] : finds;
  const words = candidates.flatMap(({ args }) => textsOf(args));
  const withVariables = words.filter((text) => text.includes("$"));
  return withVariables.length > 0 ? withVariables : [word];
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
function isSureToBeSet(call: Analysis, word: string): boolean {
  if (NEVER_EMPTY.test(word)) return true;
  const { stopsAtUnset, testedVariables } = checksOf(call);
  // `set -u` does not stop at `${NAME:-}`.
  const hasDefault = /\$\{\w+:?-/.test(word);
  if (stopsAtUnset && !hasDefault) return true;
  return variablesIn(word).some((variable) => testedVariables.has(variable));
}
