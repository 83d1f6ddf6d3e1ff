// Finds the commands that a rule is about.
import type { AnalysedCommand, Analysis } from "@codex-kit/hooks/files";
import type { ShellArguments, ShellWord } from "@codex-kit/hooks/shell";
import { remembered } from "./remembered.js";

/** The commands of a call, and those that stand among the arguments of a program with no record. */
export function allCommands(call: Analysis): AnalysedCommand[] {
  return call.suspected.length === 0 ? call.commands : [...call.commands, ...call.suspected];
}

/** A program's name in lower case, without the extension that Windows adds. */
export function programOf({ name }: { name: string }): string {
  return name.toLowerCase().replace(/\.(exe|cmd|com)$/, "");
}

/**
 * The commands whose program has such a name. The analysis only suspects programs that have a
 * record, so this also looks among the arguments that it could not explain, as in `rtk mkfs`.
 */
export function commandsNamed(call: Analysis, names: RegExp): AnalysedCommand[] {
  const found = allCommands(call).filter((command) => names.test(programOf(command)));
  const searched = new Set<AnalysedCommand>(found);
  for (const { word, command } of call.mentions) {
    const name = word.slice(word.lastIndexOf("/") + 1);
    if (!command || searched.has(command) || !names.test(name)) continue;
    searched.add(command);
    const index = command.args.findIndex(({ text }) => text === word);
    if (index === -1 || isOnlyNamed(textsOf(command.args.slice(0, index)))) continue;
    found.push({ ...command, name, program: word, args: command.args.slice(index + 1) });
  }
  return found;
}

/** Whether the word after these is a package or a pattern, as in `pip install fdisk` or `-k fdisk`. */
function isOnlyNamed(before: string[]): boolean {
  const managesPackages = /^((un|re)?install|add|remove|purge|upgrade|show|info|search|policy|-S)$/;
  return before.some((text) => managesPackages.test(text)) || before.at(-1) === "-k";
}

/** Whether any of these spellings of an option is given. */
export function has({ options }: ShellArguments, ...spellings: string[]): boolean {
  return options.some(({ names }) => names.some((name) => spellings.includes(name)));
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

/** A command, with those that may hand it its files: its wrappers, and the stage before it. */
export function commandsAround(command: AnalysedCommand): AnalysedCommand[] {
  return [command, ...command.wrappers, ...command.stdin.from];
}

export function asksForHelp({ args }: AnalysedCommand): boolean {
  return args.some(({ text }) => text === "--help" || text === "--version");
}

/** Whether a word starts with a variable whose name says that it holds options, such as `$FLAGS`. */
export function isNamedAsOptions({ text }: ShellWord): boolean {
  return /^\$\{?([@*]|\w*(flag|opt|arg|force|mode|extra|param)s?(?![a-z]))/i.test(text);
}

/** As in `bash -n script` and `node --check script`. */
export function onlyChecksSyntax({ name, args }: AnalysedCommand): boolean {
  const option = name.endsWith("sh") ? "-n" : "--check";
  return args[0]?.text === option;
}

/** A command as one text, for a program whose arguments come in a fixed order. */
export const lineOf = /*@__PURE__*/ remembered((command: AnalysedCommand): string =>
  [programOf(command), ...textsOf(command.args)].join(" "),
);
