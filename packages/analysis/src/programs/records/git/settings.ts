// Settings that are given on git's command line, and change what it runs.
import type { ShellWord } from "../../../model/types.js";
import { anyWord, concatenate, known, startOf, withoutStart } from "../../../model/words.js";
import { findSubcommand } from "../../interpret.js";
import type { CommandRecord, Invocation, NestedCommand } from "../../types.js";
import { tokensOf, withoutQuotes } from "../tokens.js";
import { repositoryRoot } from "./paths.js";

interface Setting {
  key: string;
  value: ShellWord;
}

const UNREADABLE: NestedCommand = {
  opaque: "a setting on the command line changes what git's subcommands do",
};

/** The settings whose values are shell code. */
const HELPER =
  /^(core\.(pager|editor|sshcommand|fsmonitor|askpass)|sequence\.editor|diff\.external|pager\..*|(diff|filter|merge)\..*\.(command|textconv|clean|smudge|process|driver))$/i;
const HELPER_VARIABLE =
  /^((GIT_)?(PAGER|EDITOR)|VISUAL|GIT_(SEQUENCE_EDITOR|EXTERNAL_DIFF|SSH_COMMAND))$/;

/** The usual ways to turn a helper off. */
const NO_HELPER = /^(|true|false|cat|:)$/;

export function followSettings(call: Invocation, git: CommandRecord): NestedCommand[] {
  const settings = settingsOf(call);
  if (!settings) return [UNREADABLE];

  const nested = runHelpers(call, settings);
  const [subcommand] = call.operands;
  if (!subcommand || settings.length === 0) return nested;
  if (!subcommand.known)
    return settings.some(({ key }) => /^alias\./i.test(key)) ? [UNREADABLE] : nested;
  // An alias cannot take the place of one of git's own commands.
  if (findSubcommand(git, subcommand.text))
    return [...nested, ...followImpliedOptions(call, settings)];

  const wanted = `alias.${subcommand.text}`.toLowerCase();
  const alias = settings.findLast(({ key }) => key.toLowerCase() === wanted);
  return alias ? [...nested, followAlias(call, alias.value)] : nested;
}

/** Undefined if the name of a setting comes at run time. */
export function settingsOf(call: Invocation): Setting[] | undefined {
  const settings: Setting[] = [];
  const variables = new Map(call.assignments.map(({ name, value }) => [name, value]));
  for (const [name, key] of variables) {
    if (name === "GIT_CONFIG_PARAMETERS") {
      if (!key.known || key.text.includes("\\")) return undefined;
      settings.push(...tokensOf(key.text).map(listedSetting));
    }
    if (!name.startsWith("GIT_CONFIG_KEY_")) continue;
    if (!key.known) return undefined;
    settings.push({
      key: key.text,
      value: variables.get(name.replace("KEY", "VALUE")) ?? anyWord(name),
    });
  }

  for (const { names, value: word } of call.options) {
    const isFromVariable = names.includes("--config-env");
    if (!word || !(isFromVariable || names.includes("-c"))) continue;
    const equals = startOf(word).indexOf("=");
    if (equals === -1 && !word.known) return undefined;
    const key = equals === -1 ? word.text : word.text.slice(0, equals);
    const value = equals === -1 ? known("true") : withoutStart(word, equals + 1);
    settings.push({ key, value: isFromVariable ? anyWord(value.text) : value });
  }
  return settings;
}

/** One entry of `GIT_CONFIG_PARAMETERS`, such as `'user.name'='A B'`. */
function listedSetting(token: string): Setting {
  const [key = "", ...value] = withoutQuotes(token).split("=");
  return { key, value: known(value.length > 0 ? value.join("=") : "true") };
}

function runHelpers({ assignments }: Invocation, settings: Setting[]): NestedCommand[] {
  const given = assignments.filter(({ name }) => HELPER_VARIABLE.test(name));
  const variables = new Map(given.map(({ name, value }) => [name, value]));
  const values = settings.filter(({ key }) => HELPER.test(key)).map(({ value }) => value);
  // The variables are cleared, so that a helper which runs git is not followed for ever.
  const cleared = [...variables.keys()].map((name) => ({ name, value: known("") }));
  return [...values, ...variables.values()]
    .filter((script) => script.known && !NO_HELPER.test(script.text))
    .map((script) => ({ script, assignments: cleared }));
}

/** `git` and its own options, followed by other words in the place of the subcommand. */
function withSubcommand({ args, operands }: Invocation, words: ShellWord[]): NestedCommand {
  const own = args.slice(0, args.length - operands.length);
  // The command already runs in the folder that -C names.
  const kept = own.filter((word, index) => word.text !== "-C" && own[index - 1]?.text !== "-C");
  return { words: [known("git"), ...kept, ...words] };
}

export function followAlias(call: Invocation, value: ShellWord): NestedCommand {
  if (!value.known) return UNREADABLE;
  const args = call.operands.slice(1);
  if (value.text.startsWith("!")) {
    return {
      script: concatenate([value.text.slice(1), args.length > 0 ? ' "$@"' : ""]),
      parameters: [known("git"), ...args],
      folder: repositoryRoot(),
    };
  }
  if (value.text.includes("\\")) return UNREADABLE;
  const words = tokensOf(value.text).map(withoutQuotes).map(known);
  return withSubcommand(call, [...words, ...args]);
}

/** Some settings stand for arguments, so the command is listed again with these written out. */
function followImpliedOptions(call: Invocation, settings: Setting[]): NestedCommand[] {
  const [subcommand, ...args] = call.operands as [ShellWord, ...ShellWord[]];
  const added = settings.flatMap((setting) => argumentsFor(subcommand.text, setting));
  if (added.some((word) => !word.known)) return [UNREADABLE];
  const given = new Set(args.map(({ text }) => text));
  const missing = added.filter(({ text }) => !given.has(text));
  if (missing.length === 0) return [];
  const isOption = ({ text }: ShellWord): boolean => text.startsWith("-");
  const refspecs = missing.filter((word) => !isOption(word));
  return [withSubcommand(call, [subcommand, ...missing.filter(isOption), ...args, ...refspecs])];
}

function argumentsFor(subcommand: string, { key, value }: Setting): ShellWord[] {
  const isOff = /^(false|no|off|0|)$/i.test(value.text);
  const option = (name: string, isGiven: boolean): ShellWord[] => {
    if (!value.known) return [value];
    return isGiven ? [known(name)] : [];
  };
  if (subcommand === "push" && /^remote\..*\.push$/i.test(key)) return [value];
  if (subcommand === "push" && /^remote\..*\.mirror$/i.test(key)) return option("--mirror", !isOff);
  if (subcommand === "clean" && /^clean\.requireforce$/i.test(key)) return option("--force", isOff);
  if (subcommand === "gc" && /^gc\.pruneexpire$/i.test(key))
    return [concatenate(["--prune=", value])];
  return [];
}
