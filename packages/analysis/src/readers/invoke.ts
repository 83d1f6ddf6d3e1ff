// Records one command of any shell, with its effects and its output. nested.ts follows what it runs.

import { after, moveTo, NOWHERE, stayIn, type WorkingDirectory } from "../model/directory.js";
import { supplementKey } from "../model/supplement.js";
import type { ShellAssignment, ShellWord } from "../model/types.js";
import {
  anyWord,
  joinWords,
  known,
  lastSeparatorIn,
  piecesOf,
  sourcesOf,
  wordFrom,
} from "../model/words.js";
import { actionFoldersOf, actionsOf, startsOfCode } from "../programs/actions.js";
import { effectsOf } from "../programs/effects.js";
import { type Interpretation, interpret } from "../programs/interpret.js";
import { writing } from "../programs/records/effects.js";
import { followAlias } from "../programs/records/git/settings.js";
import { findRecord } from "../programs/registry.js";
import type { Program } from "../programs/types.js";
import { addCode } from "./code.js";
import { describeCommand } from "./describe.js";
import { destructionsElsewhere } from "./elsewhere.js";
import { type Context, excerptOf, type Invoked, type Trace } from "./trace.js";

/** Variables whose values a shell runs as code. */
const CODE_VARIABLE =
  /^(BASH_ENV|PROMPT_COMMAND|PS4|BASH_FUNC_.*|BASH_(CMDS|ALIASES)|(READ)?NULLCMD)$/;

export interface InvokeOptions {
  /** The variables set in front of the command. */
  assignments?: ShellAssignment[];
  /** The command's record, if the reader has its own, as for a cmdlet. */
  program?: Program;
  /** The record of the system's program of this name. It comes after the user's, and before ours. */
  native?: Program;
}

/** Records a command, given as its name and arguments, with its effects and all that it runs. */
export function invoke(
  trace: Trace,
  words: ShellWord[],
  outer: Context,
  options: InvokeOptions = {},
): Invoked {
  const [first, ...args] = words;
  if (!first) return stayIn(outer.directory);
  const context = withAssignments(trace, outer, options.assignments);
  const name = nameOf(first, context);
  if (name === undefined) {
    trace.cannotTell(excerptOf(words), "the command's name comes at run time");
    addCode(trace, undefined, first, sourcesOf(first));
    context.stdout?.push(anyWord(""));
    // The line stays opaque, since the look-up may find an alias, or nothing.
    const lookedUp = nameLookedUpBy(first);
    if (lookedUp) invoke(trace, [lookedUp, ...args], context);
    return stayIn(context.directory);
  }

  const program = options.program ?? findRecord(name, args, trace.programs, options.native);
  const { stdin, assignments } = context;
  const textOf = (file: ShellWord) => trace.savedTexts.of(file);
  const interpretation = interpret(program, args, { stdin, assignments, textOf });
  const command = describeCommand(trace, name, words, context, interpretation);
  trace.addCommand(command, context);

  const directory = directoryOf(interpretation, context.directory);
  const inside = directory === context.directory ? context : { ...context, directory };
  const last = interpretation.calls.at(-1);
  const isOwnFile = isRunAsFile(first, name, program);
  const allNested = isOwnFile
    ? [{ file: first }, ...interpretation.nested]
    : [...interpretation.nested];
  const {
    alias,
    packageScripts = [],
    restores = [],
  } = trace.supplements?.get(supplementKey(command)) ?? {};
  if (alias !== undefined && last) allNested.push(followAlias(last, known(alias)));
  for (const { line, args, folder } of packageScripts) {
    const script = known(args.length > 0 ? `${line} "$@"` : line);
    allNested.push({ script, parameters: [known("sh"), ...args], folder: known(folder) });
  }
  trace.addStep({
    context: inside,
    command,
    origin: [command.canonicalName, ...command.subcommands].join(" "),
    actions: () => {
      const actions = [...actionsOf(interpretation), ...startsOfCode(allNested, context.stdin)];
      const elsewhere = last?.record.runsElsewhere?.(last);
      if (elsewhere) actions.push(...destructionsElsewhere(trace, command, elsewhere, context));
      const folders = actions.length > 0 ? actionFoldersOf(interpretation) : undefined;
      return {
        actions,
        directory: folders ? folders.reduce(moveTo, context.directory) : directory,
      };
    },
    effects: () => [
      ...effectsOf(interpretation),
      ...writing(restores.map(known), { how: "restore" }),
    ],
    patch: last?.record.patch?.(last),
  });
  if (context.stdout) addOutput(trace, interpretation, inside);

  // What runs in the calling shell, as with `eval` or `builtin`, decides where that shell is next.
  let result: Invoked = { builtin: command, ...stayIn(context.directory) };
  for (const nested of allNested) {
    const outcome = trace.follow(command, nested, inside);
    if (nested.inShell === "now" && after(outcome) !== NOWHERE) result = outcome;
  }
  return { ok: result.ok, failed: result.failed, builtin: result.builtin, command, call: last };
}

/** Reports a variable whose value a shell would run. */
export function checkVariableName(trace: Trace, name: string): void {
  if (CODE_VARIABLE.test(name)) trace.cannotTell(name, "Bash may run this text as code");
}

/** The context of a command with these variables set in front of it. */
export function withAssignments(
  trace: Trace,
  context: Context,
  added: ShellAssignment[] = [],
): Context {
  if (added.length === 0) return context;
  for (const { name, value, isUnset } of added) {
    if (isUnset) continue;
    // `ENV` is a common name for a setting, but an interactive sh expands it as Bash does BASH_ENV.
    const isStartupCode = name === "ENV" && value.known && /\$\(|`/.test(value.text);
    if (isStartupCode) trace.cannotTell(value.text, "sh may run this text as code");
    checkVariableName(trace, name);
  }
  trace.countWords(context.assignments.length + added.length);
  return { ...context, assignments: [...context.assignments, ...added] };
}

/** The name of a program without its folder. `"$BIN/rm"` is `rm` wherever it lies. */
function nameOf(word: ShellWord, { shell }: Context): string | undefined {
  if (word.splits) return undefined;
  const end = word.known ? word.text : (word.suffix ?? "");
  const separator = shell === "powershell" ? lastSeparatorIn(end) : end.lastIndexOf("/");
  if (!word.known && separator === -1) return undefined;
  return end.slice(separator + 1);
}

/** A path in the project may lead to any script, even if we have a record of that name. */
function isRunAsFile({ text }: ShellWord, name: string, program: Program | undefined): boolean {
  if (program) return /^\.\.?[\\/]/.test(text);
  // cmd also looks for a batch file in the current folder.
  return text !== name || /\.bat$/i.test(name);
}

/** For `$(which rm)`, `$(command -v rm)` and `${RM:-rm}`, the word `rm`. For `$SHELL`, the word `bash`. */
function nameLookedUpBy(word: ShellWord): ShellWord | undefined {
  if (/^\$\{?(SHELL|BASH)(:?-[\w/]+)?\}?$/.test(word.text)) return known("bash");
  const fallback = /^\$\{\w+:?[-=]([\w./-]+)\}$/.exec(word.text)?.[1];
  if (fallback) return known(fallback);
  const [source, other] = sourcesOf(word);
  if (!source || other || piecesOf(word).length > 1) return undefined;
  const lookUp = joinWords([known(source.name), ...source.args.slice(0, -1)]).text;
  const name = source.args.at(-1);
  return name?.known && /^(which|command -v|type -[pP])$/.test(lookUp) ? name : undefined;
}

function directoryOf({ calls }: Interpretation, start: WorkingDirectory): WorkingDirectory {
  let directory = start;
  for (const call of calls) {
    for (const folder of call.record.folders?.(call) ?? []) directory = moveTo(directory, folder);
  }
  return directory;
}

/** Adds what a command prints to the output that is being collected. */
function addOutput(trace: Trace, { calls, nested }: Interpretation, context: Context): void {
  const last = calls.at(-1);
  const printed = last?.record.prints?.(last);
  if (printed) {
    trace.countText(printed.text.length);
    context.stdout?.push(inDirectory(printed, context.directory));
    return;
  }
  // A plain wrapper prints what its command prints, and that is added when the command is read.
  const isPlainWrapper = last?.record.optionsComeFirst && nested.length === 1 && nested[0]?.words;
  if (!isPlainWrapper) context.stdout?.push(anyWord(""));
}

/** Ties the current folder in a word, such as the output of `pwd`, to where it was printed. */
function inDirectory(word: ShellWord, directory: WorkingDirectory): ShellWord {
  if (word.known) return word;
  return wordFrom(
    piecesOf(word).map((piece) => (piece.kind === "folder" ? { directory, ...piece } : piece)),
  );
}
