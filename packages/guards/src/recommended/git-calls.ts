// The uses of git in a call, sorted once for all the rules about git.
import type { AnalysedCommand, Analysis } from "@codex-kit/hooks/files";
import { argumentsOf, type ShellArguments, type ShellWord } from "@codex-kit/hooks/shell";
import { allCommands, programOf, textsOf, valuesOf } from "../commands.js";

/** One use of a git subcommand, with the arguments that follow the subcommand. */
export interface GitCall extends ShellArguments {
  command: AnalysedCommand;
  subcommand: string;
  /** The settings on the command line, each as `key=value` in lower case. */
  settings: string[];
}

const GIT_CALLS = /*@__PURE__*/ new WeakMap<Analysis, GitCall[]>();

/** The uses of one subcommand, without those that only ask for help. */
export function gitCalls(call: Analysis, subcommand: string): GitCall[] {
  let all = GIT_CALLS.get(call);
  if (!all) {
    all = allCommands(call).flatMap((command) => readGitCall(command) ?? []);
    GIT_CALLS.set(call, all);
  }
  return all.filter((git) => git.subcommand === subcommand && !isInFreshFolder(call, git));
}

function readGitCall(command: AnalysedCommand): GitCall | undefined {
  if (programOf(command) !== "git") return undefined;
  const global = argumentsOf(command);
  const subcommand = global?.operands[0];
  if (!global || !subcommand?.known || !/^[a-z][\w-]*$/.test(subcommand.text)) return undefined;
  const own = argumentsOf(command, `git ${subcommand.text}`);
  if (!own || own.options.some(({ names }) => names.includes("--help") || names[0] === "-h")) {
    return undefined;
  }
  const settings = [...textsOf(valuesOf(global, "-c")), ...settingsInVariables(command)];
  const lowerCased = settings.map((setting) => setting.toLowerCase());
  return { ...own, command, subcommand: subcommand.text, settings: lowerCased };
}

function settingsInVariables({ assignments }: AnalysedCommand): string[] {
  const values = new Map(assignments.map(({ name, value }) => [name, value.text]));
  const keyNames = [...values.keys()].filter((name) => name.startsWith("GIT_CONFIG_KEY_"));
  return keyNames.map((name) => `${values.get(name)}=${values.get(name.replace("KEY", "VALUE"))}`);
}

/** A folder that `mktemp` made in this very line holds nobody's work. Its stand-in name has Xs. */
function isInFreshFolder(call: Analysis, { command }: GitCall): boolean {
  const changed = call.effects.filter((one) => one.command === command && one.kind !== "read");
  return changed.length > 0 && changed.every(({ path }) => path?.includes("XXX"));
}

export function hasSetting({ settings }: GitCall, pattern: RegExp): boolean {
  return settings.some((setting) => pattern.test(setting));
}

/** Whether nothing is known of how a word starts, so that it could be an option. */
export function isOpenEnded(word: ShellWord): boolean {
  return !word.known && !word.prefix && /^[$`]/.test(word.text);
}

/** A run-time word whose name says that it holds options, such as `$FLAGS`. */
export function hiddenOptions({ operands, isUncertain }: GitCall): ShellWord | undefined {
  if (!isUncertain) return undefined;
  const namesOptions = /^\$\{?([@*]|\w*(flag|opt|arg|force|mode|extra|param)s?(?![a-z]))/i;
  return operands.find((word) => isOpenEnded(word) && namesOptions.test(word.text));
}
