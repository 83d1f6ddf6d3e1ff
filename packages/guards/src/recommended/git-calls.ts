// The uses of git in a call, sorted once for all the rules about git.
import type { AnalysedCommand, Analysis } from "@codex-kit/hooks/files";
import { argumentsOf, type ShellArguments, type ShellWord } from "@codex-kit/hooks/shell";
import { allCommands, has, isNamedAsOptions, programOf, textsOf, valuesOf } from "../commands.js";
import { remembered } from "../remembered.js";
import { isInFreshRepository } from "./fresh-repository.js";

/** One use of a git subcommand, with the arguments that follow the subcommand. */
export interface GitCall extends ShellArguments {
  command: AnalysedCommand;
  subcommand: string;
  /** The settings on the command line, each as `key=value` in lower case. */
  settings: string[];
}

const allGitCalls = /*@__PURE__*/ remembered((call: Analysis): GitCall[] => {
  const uses = allCommands(call).flatMap((command) => readGitCall(asPlainGit(command)) ?? []);
  return uses.filter(
    (git) => reachesOtherRepository(git) || !isInFreshRepository(call, git.command),
  );
});

/** The uses of one subcommand, without those that only ask for help. */
export function gitCalls(call: Analysis, subcommand: string): GitCall[] {
  return allGitCalls(call).filter((git) => git.subcommand === subcommand);
}

/** These can do harm outside the repository, even if that is a fresh one. */
function reachesOtherRepository({ subcommand }: GitCall): boolean {
  return ["push", "send-pack", "clone"].includes(subcommand);
}

/** `hub` passes its arguments on to git, and `git-push` is the program behind `git push`. */
function asPlainGit(command: AnalysedCommand): AnalysedCommand {
  const program = programOf(command);
  if (program === "hub") return { ...command, name: "git" };
  if (!program.startsWith("git-")) return command;
  const subcommand = { text: program.slice("git-".length), known: true };
  return { ...command, name: "git", args: [subcommand, ...command.args] };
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
  const listed = values.get("GIT_CONFIG_PARAMETERS")?.replaceAll("'", "").split(" ") ?? [];
  const keyNames = [...values.keys()].filter((name) => name.startsWith("GIT_CONFIG_KEY_"));
  const settingOf = (name: string) =>
    `${values.get(name)}=${values.get(name.replace("KEY", "VALUE"))}`;
  return [...listed, ...keyNames.map(settingOf)];
}

export function isDryRun(git: GitCall): boolean {
  return has(git, "-n", "--dry-run");
}

export function hasSetting({ settings }: GitCall, pattern: RegExp): boolean {
  return settings.some((setting) => pattern.test(setting));
}

/** Whether nothing is known of how a word starts, so that it could be an option. */
export function isOpenEnded(word: ShellWord): boolean {
  return !word.known && !word.prefix && /^[$`]/.test(word.text);
}

/** The first run-time operand whose name says that it holds options, such as `$FLAGS`. */
export function hiddenOptions({ operands, isUncertain }: GitCall): ShellWord | undefined {
  if (!isUncertain) return undefined;
  return operands.find((word) => isOpenEnded(word) && isNamedAsOptions(word));
}
