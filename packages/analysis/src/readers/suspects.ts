// No list of wrappers is ever complete, so the arguments of a program with no record are searched
// for a command that it may run.

import type { ShellWord } from "../model/types.js";
import { readCode } from "./shells.js";
import { asSuspect, followSuspectAt } from "./suspected-command.js";
import type { Context, Trace } from "./trace.js";

/** An option whose value is usually shell code, as in `nix-shell --run '…'`. */
const CODE_OPTION = /^(-[a-z]{0,2}c|--(run|command|cmd|exec|call|shell)|exec)$/;

/** Whether the argument at `index` has several words, and is given as code. */
export function isGivenAsCode(words: ShellWord[], index: number): boolean {
  return CODE_OPTION.test(words[index - 1]?.text ?? "") && /\s/.test(words[index]?.text ?? "");
}

/** Traces the first command among `words` that has a record, as one that is only suspected. */
export function followSuspects(trace: Trace, words: ShellWord[], outer: Context): void {
  for (const [index, word] of words.entries()) {
    if (isGivenAsCode(words, index)) {
      asSuspect(trace, outer, (context) => readCode(trace, word.text, context, {}));
      return;
    }
    if (followSuspectAt(trace, words, index, outer)) return;
    // A suspect's own arguments are not searched again, but the first may name a tool, as in `python manage.py`.
    if (outer.isSuspected) return;
  }
}
