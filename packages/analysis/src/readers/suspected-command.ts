// Traces words that may be a command, though nothing says that they are run.
import type { ShellWord } from "../model/types.js";
import { commandOfPackage } from "../programs/records/node-packages.js";
import { findProgram } from "../programs/registry.js";
import { invoke } from "./invoke.js";
import type { Context, Trace } from "./trace.js";

/** Past this many wrappers, a suspect's first argument is no suspect in turn. */
const MAX_DEPTH = 8;

/** Whatever `read` traces is only suspected. */
export function asSuspect(trace: Trace, outer: Context, read: (context: Context) => void): void {
  if (outer.isSuspected && outer.depth >= MAX_DEPTH) return;
  const { hasHarmlessSyntax } = trace;
  const opaqueCount = trace.opaque.length;

  read({ ...outer, isSuspected: true, stdout: undefined, offset: undefined });

  // The words may be no command at all, so what is unreadable in them says nothing about the line.
  trace.opaque.length = opaqueCount;
  trace.hasHarmlessSyntax = hasHarmlessSyntax;
}

/** Traces the command that starts at `index` if its program has a record, and says whether it did. */
export function followSuspectAt(
  trace: Trace,
  words: ShellWord[],
  index: number,
  outer: Context,
): boolean {
  const word = words[index];
  const program = word && programIn(trace, word, index === 0);
  if (!program) return false;
  asSuspect(trace, outer, (context) =>
    invoke(trace, [program, ...words.slice(index + 1)], context),
  );
  return true;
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
