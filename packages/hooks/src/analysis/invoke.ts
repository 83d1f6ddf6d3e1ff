// Records one command of any shell, and follows all that it runs in turn.
import { findBuiltin } from "./bash/builtin-records.js";
import {
  after,
  moveTo,
  NOWHERE,
  type Outcome,
  stayIn,
  type WorkingDirectory,
} from "./directory.js";
import { readCode } from "./languages.js";
import { INTERPRETATIONS, type Interpretation, interpret } from "./programs/interpret.js";
import { patcherOf } from "./programs/patcher.js";
import { findProgram } from "./programs/registry.js";
import type { NestedCommand, Program, ProgramEffect } from "./programs/types.js";
import { followSuspects } from "./suspects.js";
import type { Context, Trace } from "./trace.js";
import type { AnalysedCommand, ShellAssignment, ShellWord } from "./types.js";
import { anyWord, joinWords, known, piecesOf, sourcesOf, wordFrom } from "./words.js";

/** How many commands are listed as the sources of one piece of code. */
const MAX_SOURCES = 100;

/** Variables whose values a shell runs as code. */
const CODE_VARIABLE =
  /^(BASH_ENV|PROMPT_COMMAND|PS4|BASH_FUNC_.*|BASH_(CMDS|ALIASES)|(READ)?NULLCMD)$/;

export interface InvokeOptions {
  /** The variables set in front of the command. */
  assignments?: ShellAssignment[];
  /** The command's record, if the reader has its own, as for a cmdlet. */
  program?: Program;
}

export interface Invoked extends Outcome {
  /** The command. It is missing when its name comes at run time. */
  command?: AnalysedCommand;
  /** The command that the calling shell itself runs: `cd` for both `cd a` and `builtin cd a`. */
  builtin?: AnalysedCommand;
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
    trace.cannotTell(show(words), "the command's name comes at run time");
    addCode(trace, undefined, first, sourcesOf(first));
    context.stdout?.push(anyWord(""));
    // The line stays opaque, since the look-up may find an alias, or nothing.
    const lookedUp = nameLookedUpBy(first);
    if (lookedUp) invoke(trace, [lookedUp, ...args], context);
    return stayIn(context.directory);
  }

  const command = describe(trace, name, words, context);
  const program =
    options.program ??
    patcherOf(first, args) ??
    findProgram(name, trace.programs) ??
    findBuiltin(name);
  const interpretation = interpret(program, args, command, trace.programs);
  INTERPRETATIONS.set(command, interpretation);
  trace.addCommand(command, context);

  const directory = directoryOf(interpretation, context.directory);
  const inside = directory === context.directory ? context : { ...context, directory };
  const last = interpretation.calls.at(-1);
  trace.addStep({
    context: inside,
    command,
    origin: last?.title ?? name,
    effects: () => effectsOf(interpretation),
    patch: last?.record.patch?.(last),
  });
  if (context.stdout) addOutput(trace, interpretation, inside);

  let result: Invoked = { ...stayIn(context.directory), builtin: command };
  for (const nested of interpretation.nested) {
    const outcome = follow(trace, command, nested, inside);
    if (nested.inShell === "now" && after(outcome) !== NOWHERE) result = outcome;
  }
  return { ...result, command };
}

/** Reports a variable whose value a shell would run. */
export function checkVariableName(trace: Trace, name: string): void {
  if (CODE_VARIABLE.test(name)) trace.cannotTell(name, "Bash may run this text as code");
}

function withAssignments(trace: Trace, context: Context, added: ShellAssignment[] = []): Context {
  if (added.length === 0) return context;
  for (const { name, value } of added) {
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
  let separator = end.lastIndexOf("/");
  if (shell === "powershell") separator = Math.max(separator, end.lastIndexOf("\\"));
  if (!word.known && separator === -1) return undefined;
  return end.slice(separator + 1);
}

/** For the output of `which rm` or `command -v rm`, the word `rm`. */
function nameLookedUpBy(word: ShellWord): ShellWord | undefined {
  const [source, other] = sourcesOf(word);
  if (!source || other || piecesOf(word).length > 1) return undefined;
  const lookUp = joinWords([known(source.name), ...source.args.slice(0, -1)]).text;
  const name = source.args.at(-1);
  return name?.known && /^(which|command -v|type -[pP])$/.test(lookUp) ? name : undefined;
}

function describe(
  trace: Trace,
  name: string,
  words: ShellWord[],
  context: Context,
): AnalysedCommand {
  const { shell, assignments, wrappers, stdin } = context;
  const wordPositions = words.map((word) => trace.positionOf(word));
  const program = (words[0] as ShellWord).text;
  const args = words.slice(1);
  const command: AnalysedCommand = {
    name,
    program,
    args,
    shell,
    assignments,
    wrappers,
    stdin,
    wordPositions,
  };
  const start = wordPositions[0]?.start;
  const end = wordPositions.findLast((position) => position !== undefined)?.end;
  if (start !== undefined && end !== undefined) command.position = { start, end };
  return command;
}

/** The start of a command, for a message. */
function show(words: { text: string }[]): string {
  const texts = words.slice(0, 50).map(({ text }) => text.slice(0, 200));
  return texts.join(" ");
}

function directoryOf({ calls }: Interpretation, start: WorkingDirectory): WorkingDirectory {
  let directory = start;
  for (const call of calls) {
    for (const folder of call.record.folders?.(call) ?? []) directory = moveTo(directory, folder);
  }
  return directory;
}

function effectsOf({ calls, unrecorded, nested }: Interpretation): ProgramEffect[] {
  const mention = (file: ShellWord): ProgramEffect => ({ kind: "mention", file });
  const last = calls.at(-1);
  if (unrecorded || !last) return (unrecorded ?? []).map(mention);
  if (last.record.effects) return last.record.effects(last);
  if (!last.record.runs) return last.record.readOnly ? [] : last.args.map(mention);
  const local = nested.filter(({ folder }) => folder !== "remote");
  return local.flatMap(({ suspects = [] }) => suspects.map(mention));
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

function follow(
  trace: Trace,
  command: AnalysedCommand,
  nested: NestedCommand,
  outer: Context,
): Invoked {
  const { folder } = nested;
  const context: Context = {
    ...outer,
    depth: outer.depth + 1,
    wrappers: [...outer.wrappers, command],
  };
  if (folder) context.directory = moveTo(outer.directory, folder === "remote" ? "unknown" : folder);

  if (nested.opaque) cannotTell(trace, command, nested.opaque);
  if (nested.suspects && trace.followsSuspects && folder !== "remote") {
    followSuspects(trace, nested.suspects, context);
  }
  if (nested.words) {
    trace.enter(nested.words.length, context.depth);
    return invoke(trace, nested.words, context, { assignments: nested.assignments });
  }
  if (!nested.script) return stayIn(context.directory);
  return followScript(trace, command, nested, withAssignments(trace, context, nested.assignments));
}

function cannotTell(trace: Trace, command: AnalysedCommand, why: string): void {
  trace.cannotTell(show([{ text: command.program }, ...command.args.slice(0, 50)]), why);
}

function followScript(
  trace: Trace,
  command: AnalysedCommand,
  nested: NestedCommand,
  context: Context,
): Outcome {
  const { stdin } = context;
  const readsStdin = nested.script === "stdin";
  const script = nested.script === "stdin" ? stdin.text : nested.script;
  const sources = script ? sourcesOf(script) : [];
  addCode(trace, command, script, readsStdin ? [...stdin.from, ...sources] : sources);
  if (nested.language === "other") return stayIn(context.directory);

  if (!script || (!script.known && script.text === "")) {
    const isInteractive = readsStdin && stdin.kind === "terminal";
    const why = isInteractive
      ? "an interactive shell: what is typed into it later fires no hook"
      : "a shell runs code from a pipe or a file";
    cannotTell(trace, command, why);
    return stayIn(context.directory);
  }

  const pieces = piecesOf(script);
  if (pieces.some(({ kind }) => kind === "unknown" || kind === "found" || kind === "glob")) {
    cannotTell(trace, command, "part of the code that it runs comes at run time");
    if (nested.inShell) context.variables?.forgetAll();
    // The part that is written out still says what may run.
    if (!pieces.some(({ kind }) => kind === "literal")) return stayIn("unknown");
  }
  const inside = { ...context, offset: offsetOf(trace, script) };
  if (readsStdin) inside.stdin = { kind: "pipe", from: [] };
  return readCode(trace, script.text, inside, nested);
}

/** Where a script starts in the line, if quoting has not changed its text. */
function offsetOf(trace: Trace, script: ShellWord): number | undefined {
  const position = trace.positionOf(script);
  if (!position) return undefined;
  const offsets = [position.start, position.start + 1];
  return offsets.find((offset) => trace.line.startsWith(script.text, offset));
}

function addCode(
  trace: Trace,
  command: AnalysedCommand | undefined,
  text: ShellWord | undefined,
  direct: AnalysedCommand[],
): void {
  if (!command && direct.length === 0) return;
  // A Set also visits what is added to it during the loop.
  const from = new Set(direct.slice(0, MAX_SOURCES));
  for (const source of from) {
    if (from.size >= MAX_SOURCES) break;
    const words = source.args.slice(0, MAX_SOURCES);
    const earlier = [...source.stdin.from.slice(0, MAX_SOURCES), ...words.flatMap(sourcesOf)];
    for (const one of earlier) from.add(one);
  }
  trace.code.push({ command, text, from: [...from] });
}
