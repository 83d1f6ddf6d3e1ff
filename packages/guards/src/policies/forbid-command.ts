import { basename } from "node:path";
import { startOf } from "@codex-kit/analysis/internal";
import type { Analysis, Command } from "@codex-kit/hooks/files";
import { argumentsOf, runs, type ShellWord } from "@codex-kit/hooks/shell";
import type { Rule } from "../rule.js";
import { suspectWordIn } from "../rules/support/suspicion.js";
import { checkedName, wordsOf } from "./question.js";
import { conditionsOf, type Surroundings } from "./surroundings.js";

/** How near a command comes to the forbidden one. */
type Likeness = "same" | "suspect" | "unchecked" | "other";

export function forbidCommand(
  written: string,
  flags: string[],
  surroundings: Surroundings,
  reason: string,
): Rule["check"] {
  const name = checkedName(written, flags);
  const conditions = conditionsOf(surroundings);
  const phrases = conditions.map(({ phrase }) => phrase);
  const subject = [`\`${[written, ...flags].join(" ")}\``, ...phrases].join(" ");

  function judge(call: Analysis, command: Command): Likeness {
    const likeness = likenessOf(command, name, flags);
    if (likeness === "other") return likeness;
    const answers = conditions.map(({ holds }) => holds(call, command));
    if (answers.includes("no")) return "other";
    return answers.includes("unknown") ? "unchecked" : likeness;
  }

  return (call) => {
    const commands = [...call.commands, ...call.suspected, ...scriptsAsCommands(call)];
    const found = new Set(commands.map((command) => judge(call, command)));
    if (found.has("same")) return `This project forbids ${subject}. ${reason}`;
    if (found.has("suspect"))
      return `This may run ${subject}, which this project forbids. ${reason}`;
    if (!found.has("unchecked")) return undefined;
    return { unchecked: `A value that is only known at run time could make this ${subject}.` };
  };
}

/** `bash deploy.sh --prod` runs the same as `./deploy.sh --prod`. */
function scriptsAsCommands({ actions }: Analysis): Command[] {
  return actions.flatMap((action) => {
    if (action.kind !== "runs" || action.what !== "file") return [];
    const { command, files } = action;
    const name = basename(files[0]?.path ?? "");
    const position = command.args.findIndex(({ text }) => basename(text) === name);
    if (position === -1) return [];
    const args = command.args.slice(position + 1);
    const grammar = { programs: command.grammar.programs, suspects: [] };
    return [{ ...command, name, args, grammar, wrappers: [...command.wrappers, command] }];
  });
}

function likenessOf(command: Command, name: string, flags: string[]): Likeness {
  if (onlyAsksForHelp(command, name)) return "other";
  const answer = runs(command, name, ...flags);
  if (answer !== "unknown") return answer === "yes" ? "same" : "other";

  const words = command.args.filter(({ known }) => !known);
  if (words.length === 0) return "suspect";
  // What `--context=prod-$REGION` spells out is enough, whatever the variable holds.
  if (runs(asWritten(command), name, ...flags) === "yes") return "suspect";
  // Any run-time word can stand for a subcommand, but only a suspect one for a flag.
  if (runs(command, name) !== "yes") {
    return namesOtherSubcommand(command, name) ? "unchecked" : "suspect";
  }
  const isSuspect = suspectWordIn({ words, mayBe: "option" }) !== undefined;
  return isSuspect || command.args.some((word) => hintsAtFlag(word, flags))
    ? "suspect"
    : "unchecked";
}

/** In `kubectl -n $NS get pods`, only a value that splits into several words could hide a `delete`. */
function namesOtherSubcommand(command: Command, name: string): boolean {
  const depth = wordsOf(name).length - 1;
  // An option that may split, such as `--context=test-$REGION`, is listed among the operands.
  const operands = argumentsOf(command)?.operands ?? [];
  const subcommands = operands.filter(({ text }) => !text.startsWith("-")).slice(0, depth);
  if (subcommands.length === 0 || subcommands.some(({ known }) => !known)) return false;
  return runs(asWritten(command), name) === "no";
}

/** The command with each dynamic word taken as plain text. */
function asWritten(command: Command): Command {
  return { ...command, args: command.args.map(({ text }) => ({ text, known: true })) };
}

/** Only the bare form counts, since the `--help` of `sudo ls --help` is not sudo's. */
function onlyAsksForHelp({ args }: Command, name: string): boolean {
  return args.length === wordsOf(name).length && args.at(-1)?.text === "--help";
}

/** Whether a word spells out a part of a flag, as `--$NAME` and `${CI:+--force}` do. */
function hintsAtFlag(word: ShellWord, flags: string[]): boolean {
  const spellings = flags.flatMap((flag) => flag.split("|"));
  const parts = word.text.split(/[^\w=-]/);
  if (!word.known && parts.some((part) => spellings.includes(part))) return true;

  // A flag with a value is often given with a harmless one, so its name alone is no hint.
  const plainFlags = flags.filter((flag) => !flag.includes("="));
  const plainSpellings = plainFlags.flatMap((flag) => flag.split("|"));
  const [start = ""] = startOf(word).split("=");
  const isBareDashes = word.known && /^--?$/.test(word.text);
  if (!start.startsWith("-") || isBareDashes) return false;
  return plainSpellings.some((spelling) => spelling.startsWith(start));
}
