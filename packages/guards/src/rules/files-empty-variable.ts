import type { Analysis } from "@codex-kit/hooks/files";
import { quote } from "../quote.js";
import type { Rule, RuleResult } from "../rule.js";
import type { RuleManual } from "./support/manual.js";
import { variableIn } from "./support/variables.js";
import { isDestructive, verbOf, wideTargetOf } from "./support/wide-effects.js";

export const filesEmptyVariable = { id: "files.empty-variable", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "The same, if an unchecked variable turns out to be empty.",
  denies: ['rm -rf "$OUT"/*', 'rm -rf "$ROOT/usr"'],
  allows: ['rm -rf "${OUT:?}"/*', 'rm -rf "$OUT/dist"'],
};

function check(call: Analysis): RuleResult {
  for (const effect of call.effects.filter(isDestructive)) {
    const { pathIfEmpty, emptyWord = effect.word } = effect;
    if (pathIfEmpty === undefined) continue;
    const ifEmpty = { ...effect, word: pathIfEmpty, path: pathIfEmpty, realPath: undefined };
    const target = wideTargetOf(call, ifEmpty);
    if (!target) continue;
    const advice = adviceOn(emptyWord, effect.command?.shell ?? call.shell);
    return `If a variable in ${quote(emptyWord)} is empty, this would ${verbOf(effect)} ${target}. ${advice}`;
  }
  return undefined;
}

function adviceOn(word: string, shell: Analysis["shell"]): string {
  if (shell === "powershell") {
    return "Write the path out, or test the variable first, as in `if ($name) { … }`.";
  }
  const variable = variableIn(word.slice(word.indexOf("$"))) ?? "NAME";
  return `Write the path out, or use ${quote(`\${${variable}:?}`)}, which stops when it is empty.`;
}
