// No list of wrappers is ever complete, so the arguments of a program with no record are searched
// for a command that it may run.

import type { ShellWord } from "../model/types.js";
import { commandOfPackage } from "../programs/records/node-packages.js";
import { findProgram } from "../programs/registry.js";
import { invoke } from "./invoke.js";
import { readCode } from "./shells.js";
import type { Context, Trace } from "./trace.js";

/** An option whose value is usually shell code, as in `nix-shell --run '…'`. */
const CODE_OPTION = /^(-[a-z]{0,2}c|--(run|command|cmd|exec|call|shell)|exec)$/;

/** Past this many wrappers, a suspect's first argument is no suspect in turn. */
const MAX_DEPTH = 8;

/** Whether the argument at `index` has several words, and is given as code. */
export function isGivenAsCode(words: ShellWord[], index: number): boolean {
  return CODE_OPTION.test(words[index - 1]?.text ?? "") && /\s/.test(words[index]?.text ?? "");
}

/**
 * Traces the first command among `words` that has a record, as one that is only suspected.
 * @param onlyAtStart Whether it must be the first word. So it is among a suspect's own arguments,
 * which are not searched again but may name a tool, as those of `python manage.py` do.
 */
export function followSuspects(
  trace: Trace,
  words: ShellWord[],
  outer: Context,
  onlyAtStart = outer.isSuspected,
): void {
  if (outer.isSuspected && outer.depth >= MAX_DEPTH) return;
  const context: Context = { ...outer, isSuspected: true, stdout: undefined, offset: undefined };
  const { hasHarmlessSyntax } = trace;
  const opaqueCount = trace.opaque.length;

  for (const [index, word] of words.entries()) {
    if (isGivenAsCode(words, index)) {
      readCode(trace, word.text, context, {});
      break;
    }
    const program = programIn(trace, word, index === 0);
    if (program) {
      invoke(trace, [program, ...words.slice(index + 1)], context);
      break;
    }
    if (onlyAtStart) break;
  }

  // The words may be no command at all, so what is unreadable in them says nothing about the line.
  trace.opaque.length = opaqueCount;
  trace.hasHarmlessSyntax = hasHarmlessSyntax;
}

/** The first word may be a script in any folder, as in `python api/manage.py`. */
function programIn(trace: Trace, word: ShellWord, isFirst: boolean): ShellWord | undefined {
  const program = commandOfPackage(word) ?? word;
  const [, folder = "", name] = /^(\S*\/)?([a-z][\w.-]{1,30})$/.exec(program.text) ?? [];
  if (!name || isUsualSubcommand(name)) return undefined;
  const record = findProgram(name, trace.programs);
  const isInstalled = folder === "" || name.endsWith(".jar") || /^\/\S*bin\/$/.test(folder);
  return record && (isInstalled || (isFirst && record.hasGlobalOptions)) ? program : undefined;
}

/** These are far more often a subcommand of the unknown program than a command that it runs. */
function isUsualSubcommand(name: string): boolean {
  return /^(exec|run|install|test|set|env|eval|read|export|source|watch|link|time|command)$/.test(
    name,
  );
}
