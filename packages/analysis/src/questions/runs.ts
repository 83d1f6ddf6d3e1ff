// Questions about the commands of a line.

import type { Command, Grammar } from "../model/command.js";
import { likeliest } from "../model/text-pattern.js";
import type { Certainty, ParsedShell, ShellCommand, ShellWord } from "../model/types.js";
import { startOf } from "../model/words.js";
import { findSubcommand, interpret, parseArguments } from "../programs/interpret.js";
import { findProgram, findRecord, programKey } from "../programs/registry.js";
import type { CommandRecord, Program, ShellArguments } from "../programs/types.js";
import { isGivenAsCode } from "../readers/suspects.js";
import { hasOption } from "./has-option.js";
import { asksForValue, hasValue } from "./has-value.js";
import { parseShell } from "./parse-shell.js";

/** After this many arguments that name the asked program, the answer is unknown without a look. */
const MAX_SUSPECTS = 8;
/** The same goes for a longer argument that may be code. */
const MAX_SUSPECT_LENGTH = 10_000;

/** Spellings that are joined with `|`, and perhaps a value. */
const ASKED_OPTION = /^-[^\s|=]+(\|-[^\s|=]+)*(=.+)?$/;

interface Question {
  /** The names that the program may have, as `programKey` gives them. */
  programNames: string[];
  /** For each subcommand, the names that it may have. */
  subcommands: string[][];
  options: string[];
}

/** The arguments that follow the asked subcommand, and its record. */
interface AskedCommand {
  record: CommandRecord;
  args: ShellWord[];
  /** The options before each subcommand, with the record that they belong to. */
  leading: { record: CommandRecord; args: ShellWord[] }[];
}

/**
 * Whether a line may run this command with all of these options. It is `unknown` when a run-time
 * value or anything opaque could make it so, and when the command stands among the arguments of a
 * program that we have no definition of. A strict guard denies unless it is `no`.
 *
 * For a program with a definition, one spelling of an option stands for all. For any other, join the
 * spellings with `|`. The same goes for the name of a program or a subcommand. After `=`, an option
 * may name its value, in which `*` stands for any text.
 *
 * @example
 * runs(line, "rm", "--recursive", "--force");
 * runs(line, "git push", "--force"); // also -f, --force-with-lease and +branch
 * runs(line, "kubectl", "--context=prod*");
 * runs(line, "helm uninstall|delete", "-n|--namespace");
 */
export function runs(
  line: string | ParsedShell | ShellCommand,
  name: string,
  ...options: string[]
): Certainty {
  const wrong = options.find((option) => !ASKED_OPTION.test(option));
  if (wrong !== undefined) {
    throw new TypeError(
      `Expected an option such as "--force" or "-f|--force", but got "${wrong}".`,
    );
  }
  if (/(^|\s)-|^\s*$/.test(name)) {
    throw new TypeError(
      `Expected a name such as "git push", then each option apart, but got "${name}".`,
    );
  }

  const parsed = typeof line === "string" ? parseShell(line) : line;
  const { commands, opaque } = "commands" in parsed ? parsed : { commands: [parsed], opaque: [] };
  const question = questionFor(name, options);
  let answer: Certainty = opaque.length > 0 ? "unknown" : "no";
  for (const command of commands) {
    // The name of a program may hold a space, and is then no program and subcommand.
    const asked = name === command.name ? questionFor(name, options, command) : question;
    const own = askCommand(command, asked);
    if (own === "yes") return own;
    if (own === "unknown") answer = own;
  }
  return answer;
}

/**
 * Sorts a command's arguments into options and operands, past the options of the program itself.
 * Undefined when it is not that subcommand, or that cannot be known.
 *
 * @param name A program and any subcommands, such as `"git push"`. Default: the command's own name.
 * @example
 * argumentsOf(command, "git push")?.operands; // the remote and the refspecs
 */
export function argumentsOf(
  command: ShellCommand,
  name: string = command.name,
): ShellArguments | undefined {
  const program = recordOf(command, grammarOf(command));
  const found = findAskedCommand(command, program, questionFor(name, [], command));
  if (typeof found === "string") return undefined;
  const { record, args } = found;
  const { options, operands, isUncertain } = parseArguments(
    record,
    args,
    record.optionsComeFirst === true,
  );
  return { options, operands, isUncertain };
}

function questionFor(name: string, options: string[], command?: ShellCommand): Question {
  // The name of a program may itself hold a space.
  if (name === command?.name) return { programNames: [programKey(name)], subcommands: [], options };
  const words = name.trim().split(/\s+/);
  const [programNames = [], ...subcommands] = words.map((word) => word.split("|"));
  return { programNames: programNames.map(programKey), subcommands, options };
}

/** A command that the user's code made is interpreted afresh. */
function grammarOf(command: ShellCommand & Partial<Pick<Command, "grammar">>): Grammar {
  if (command.grammar) return command.grammar;
  const { name, args } = command;
  const around = { stdin: { kind: "terminal" as const, from: [] }, assignments: [] };
  const { nested } = interpret(findRecord(name, args, []), args, around);
  return { programs: [], suspects: nested.flatMap(({ suspects }) => (suspects ? [suspects] : [])) };
}

function recordOf({ name, args }: ShellCommand, { bound, programs }: Grammar): Program | undefined {
  if (!bound) return findRecord(name, args, programs);
  // Our record of the same name, if there is one, knows which spellings belong together.
  return { ...findProgram(bound.names[0] as string, []), names: bound.names, parse: () => bound };
}

function askCommand(command: ShellCommand, question: Question): Certainty {
  const grammar = grammarOf(command);
  const answer = matches(command, recordOf(command, grammar), question);
  if (answer !== "no") return answer;
  const isSuspected = grammar.suspects.some((words) => mayHold(words, question, grammar.programs));
  return isSuspected ? "unknown" : "no";
}

function matches(
  command: Omit<ShellCommand, "program">,
  program: Program | undefined,
  question: Question,
): Certainty {
  const found = findAskedCommand(command, program, question);
  if (found === "unknown" && !program && lacksAskedValue(command.args, question)) return "no";
  if (typeof found === "string") return found;
  const answers = question.options.map((option) => hasOptionAnywhere(found, program, option));
  if (answers.includes("no")) return "no";
  return answers.includes("unknown") ? "unknown" : "yes";
}

/** With no record, the subcommand of `tool --env test deploy` is in doubt, but the value is not. */
function lacksAskedValue(args: ShellWord[], { options }: Question): boolean {
  return options.some((option) => asksForValue(option) && hasValue({}, args, option) === "no");
}

function hasOptionAnywhere(
  found: AskedCommand,
  program: Program | undefined,
  option: string,
): Certainty {
  if (asksForValue(option)) {
    const levels = [...found.leading, found];
    return likeliest(levels.map(({ record, args }) => hasValue(record, args, option)));
  }
  const answer = hasOption(found.record, found.args, option);
  if (answer === "yes" || (program && !program.hasGlobalOptions)) return answer;
  const comesFirst = found.leading.some(
    ({ record, args }) => hasOption(record, args, option) === "yes",
  );
  if (!comesFirst) return answer;
  // With no record, the same spelling may mean something else before the subcommand.
  return program ? "yes" : "unknown";
}

function isAskedProgram(name: string, program: Program | undefined, question: Question): boolean {
  const isAsked = (one: string): boolean => question.programNames.includes(programKey(one));
  return isAsked(name) || (program?.names.some(isAsked) ?? false);
}

type Search = AskedCommand | "no" | "unknown";

function findAskedCommand(
  command: Omit<ShellCommand, "program">,
  program: Program | undefined,
  question: Question,
): Search {
  if (!isAskedProgram(command.name, program, question)) return "no";
  const spellings = [question.subcommands, ...synonymsOf(question.subcommands, program)];
  const searches = spellings.map((one) => findSubcommands(program ?? {}, command.args, one));
  const found = searches.find((search) => typeof search !== "string");
  return found ?? (searches.includes("unknown") ? "unknown" : "no");
}

/** The other ways to spell the asked subcommands, as `image push` is for Docker's `push`. */
function synonymsOf(asked: string[][], program: Program | undefined): string[][][] {
  return (program?.synonyms ?? []).flatMap((group) => {
    const spellings = group.map((spelling) => spelling.split(" "));
    const own = spellings.find((names) =>
      names.every((name, index) => asked[index]?.includes(name)),
    );
    if (!own) return [];
    return spellings.map((names) => [...names.map((name) => [name]), ...asked.slice(own.length)]);
  });
}

function findSubcommands(program: CommandRecord, allArgs: ShellWord[], asked: string[][]): Search {
  let record = program;
  let args = allArgs;
  const leading: AskedCommand["leading"] = [];
  for (const names of asked) {
    const parent = record;
    const mayBeAsked = (word: ShellWord): boolean =>
      names.some((name) => mayBeSubcommand(word, name, parent));

    const { operands, isUncertain, hasUnlistedOption } = parseArguments(record, args, true);
    const [first, ...rest] = operands;
    if (!first?.known || !mayBeAsked(first)) {
      // An option that we don't know may have taken the first operand as its value.
      const mayComeLater = hasUnlistedOption && rest.some(mayBeAsked);
      return isUncertain || mayComeLater || (first && mayBeAsked(first)) ? "unknown" : "no";
    }
    // A record that parses for itself, as that of find does, may leave options out of `rest`.
    const index = args.indexOf(first);
    if (index > 0) leading.push({ record, args: args.slice(0, index) });
    record = findSubcommand(record, first.text)?.record ?? {};
    args = index === -1 ? rest : args.slice(index + 1);
  }
  return { record, args, leading };
}

/** Whether a word may name this subcommand of `parent`, in any spelling that the record lists. */
function mayBeSubcommand(word: ShellWord, name: string, parent: CommandRecord): boolean {
  if (!word.known) return name.startsWith(startOf(word));
  const subcommand = findSubcommand(parent, name);
  if (!subcommand) return word.text === name;
  return findSubcommand(parent, word.text)?.name === subcommand.name;
}

/** Whether the asked command may stand among these words, or be the code in one of them. */
function mayHold(words: ShellWord[], question: Question, programs: readonly Program[]): boolean {
  let suspects = 0;
  for (const index of words.keys()) {
    const answer = askSuspect(words, index, question, programs);
    if (answer === undefined) continue;
    if (answer !== "no" || ++suspects > MAX_SUSPECTS) return true;
  }
  return false;
}

/** The answer for the command that starts at `index`. Undefined if none does that could matter. */
function askSuspect(
  words: ShellWord[],
  index: number,
  question: Question,
  programs: readonly Program[],
): Certainty | undefined {
  // An option's value may be attached, as in `--run=command`.
  const text = (words[index] as ShellWord).text.replace(/^--[\w-]+=/, "");
  const [firstWord = ""] = text.split(/\s/, 1);
  // A package may come with its source and its version, as in `nixpkgs#git` or `npm:prisma@5`.
  const base = firstWord.slice(firstWord.lastIndexOf("/") + 1);
  const name = base.replace(/^(npm:|\w+#)/, "").replace(/(?<=.)@.*/, "");
  const program = findProgram(name, programs);
  const isAsked = isAskedProgram(name, program, question);

  if (firstWord === text) {
    if (!isAsked) return undefined;
    return matches({ name, args: words.slice(index + 1) }, program, question);
  }
  // Prose may mention a command anywhere, so text counts only if it is given as code or starts as code.
  const startsLikeCode = /^(cd|sudo|env|exec|\w+=.*)$/.test(name);
  const isCode = isAsked || isGivenAsCode(words, index) || startsLikeCode;
  if (!isCode) return undefined;
  const lowerCased = text.toLowerCase();
  if (!question.programNames.some((one) => lowerCased.includes(one))) return undefined;
  if (text.length > MAX_SUSPECT_LENGTH) return "unknown";
  const { commands } = parseShell(text, { programs });
  return commands.some((command) => askCommand(command, question) !== "no") ? "unknown" : "no";
}
