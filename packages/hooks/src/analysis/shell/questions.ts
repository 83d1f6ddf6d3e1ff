import { definitionsIn, findOption, readOptions, type ShellArguments } from "./options.js";
import { parseShell } from "./parse.js";
import { ALSO_MEANS, SYNTAXES } from "./syntaxes.js";
import type { Certainty, ParsedShell, ShellCommand, ShellWord } from "./types.js";
import { startOf } from "./words.js";
import { programKey } from "./wrappers.js";

/**
 * Sorts a command's arguments into options and operands, past the options of the program itself. Undefined when it
 * is not that subcommand, or that cannot be known.
 *
 * @param name A program and any subcommands, such as `"git push"`. Default: the command's own name.
 * @example
 * argumentsOf(command, "git push")?.operands; // the remote and the refspecs
 */
export function argumentsOf(
  command: ShellCommand,
  name: string = command.name,
): ShellArguments | undefined {
  const found = locate(command, name);
  if (typeof found === "string") return undefined;
  const { options, operands, isUncertain } = readOptions(found.args, SYNTAXES.get(found.key) ?? "");
  return { options, operands, isUncertain };
}

/** The arguments after the subcommands. */
function locate(
  command: ShellCommand,
  name: string,
): { key: string; args: ShellWord[] } | "no" | "unknown" {
  const [program = "", ...subcommands] = name === command.name ? [name] : name.trim().split(/\s+/);
  let key = programKey(program);
  let { args } = command;
  if (key !== programKey(command.name)) return "no";
  for (const subcommand of subcommands) {
    const { operands, isUncertain, unlisted } = readOptions(
      args,
      SYNTAXES.get(key) ?? "",
      "operand",
    );
    const [first, ...rest] = operands;
    if (!first?.known || first.text !== subcommand) {
      // An option that we don't know may have taken the first operand as its value.
      const mayComeLater = unlisted && rest.some((word) => mayBe(word, subcommand));
      return isUncertain || mayComeLater || (first && mayBe(first, subcommand)) ? "unknown" : "no";
    }
    key += ` ${subcommand}`;
    args = rest;
  }
  return { key, args };
}

function mayBe(word: ShellWord, text: string): boolean {
  return word.known ? word.text === text : text.startsWith(startOf(word));
}

function hasOption(key: string, args: ShellWord[], asked: string): Certainty {
  const syntax = SYNTAXES.get(key) ?? "";
  const reading = readOptions(args, syntax);
  const spellings = asked.split("|");
  const definitions = definitionsIn(syntax).filter(({ names }) =>
    names.some((name) => spellings.includes(name)),
  );
  const names = [...spellings, ...definitions.flatMap((definition) => definition.names)];
  const others = names.flatMap((name) => ALSO_MEANS[`${key} ${name}`] ?? []);
  const starts = reading.operands.map(startOf);
  const marks = others.flatMap(({ operand }) => operand ?? []);
  if (findOption(reading, ...names, ...others.flatMap(({ options }) => options))) return "yes";
  if (
    marks.some((mark) =>
      starts.some((start) => start.replace(mark === "+" ? "" : /^\+/, "").startsWith(mark)),
    )
  )
    return "yes";
  // Such as find's -delete, which is one option and not six.
  if (args.some((word) => word.known && /^-\w\w/.test(word.text) && names.includes(word.text)))
    return "yes";
  const mayAbbreviate = reading.options.some(
    (option) =>
      option.names[0]?.startsWith("--") &&
      option.names.some((written) => names.some((name) => name.startsWith(written))),
  );
  const mayBeMarked =
    marks.length > 0 && reading.operands.some((word) => !word.known && startOf(word) === "");
  return reading.isUncertain || mayBeMarked || (mayAbbreviate && definitions.length === 0)
    ? "unknown"
    : "no";
}

function matches(command: ShellCommand, name: string, options: string[]): Certainty {
  const found = locate(command, name);
  if (typeof found === "string") return found;
  const answers = options.map((option) => hasOption(found.key, found.args, option));
  return answers.includes("no") ? "no" : answers.includes("unknown") ? "unknown" : "yes";
}

/**
 * Whether a line may run this command with all of these options. It is `unknown` when a run-time value or anything
 * opaque could make it so, so a guard should deny unless it is `no`.
 *
 * For `rm`, `git` and the other programs listed in the docs, one spelling of an option stands for all. For any other,
 * join the spellings with `|`.
 *
 * @example
 * runs(line, "rm", "--recursive", "--force");
 * runs(line, "git push", "--force"); // also -f, --force-with-lease and +branch
 * runs(line, "helm uninstall", "-n|--namespace");
 */
export function runs(
  line: string | ParsedShell | ShellCommand,
  name: string,
  ...options: string[]
): Certainty {
  const wrong = options.find((option) => !/^-[^\s|]+(\|-[^\s|]+)*$/.test(option));
  if (wrong !== undefined)
    throw new TypeError(
      `Expected an option such as "--force" or "-f|--force", but got "${wrong}".`,
    );
  if (/(^|\s)-|^\s*$/.test(name))
    throw new TypeError(
      `Expected a name such as "git push", then each option apart, but got "${name}".`,
    );
  const parsed = typeof line === "string" ? parseShell(line) : line;
  const { commands, opaque } = "commands" in parsed ? parsed : { commands: [parsed], opaque: [] };
  const answers = commands.map((command) => matches(command, name, options));
  return answers.includes("yes")
    ? "yes"
    : answers.includes("unknown") || opaque.length > 0
      ? "unknown"
      : "no";
}
