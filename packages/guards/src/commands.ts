// Finds the commands that a rule is about.
import type { AnalysedCommand, Analysis } from "@codex-kit/hooks/files";
import type { ShellArguments, ShellWord } from "@codex-kit/hooks/shell";

/** The commands of a call, and those that stand among the arguments of a program with no record. */
export function allCommands(call: Analysis): AnalysedCommand[] {
  return call.suspected.length === 0 ? call.commands : [...call.commands, ...call.suspected];
}

/** A program's name in lower case, without the extension that Windows adds. */
export function programOf({ name }: { name: string }): string {
  return name.toLowerCase().replace(/\.(exe|cmd|com)$/, "");
}

export function valuesOf({ options }: ShellArguments, ...spellings: string[]): ShellWord[] {
  const given = options.filter(({ names }) => names.some((name) => spellings.includes(name)));
  return given.flatMap(({ value }) => value ?? []);
}

export function textsOf(words: readonly ShellWord[]): string[] {
  return words.map(({ text }) => text);
}

/** The program and the subcommands in a name such as `git push`. */
export function wordsOf(name: string): string[] {
  return name.trim().split(/\s+/);
}

/** Whether a word starts with a variable whose name says that it holds options, such as `$FLAGS`. */
export function isNamedAsOptions({ text }: ShellWord): boolean {
  return /^\$\{?([@*]|\w*(flag|opt|arg|force|mode|extra|param)s?(?![a-z]))/i.test(text);
}
