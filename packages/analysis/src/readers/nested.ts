// Follows what a command runs in turn: the command behind a wrapper, or a script.

import type { Command } from "../model/command.js";
import { moveTo, type Outcome, stayIn } from "../model/directory.js";
import type { Piece } from "../model/pieces.js";
import { supplementKey } from "../model/supplement.js";
import type { CommandInput, ShellWord } from "../model/types.js";
import { contentOfPipe, known, piecesOf, sourcesOf } from "../model/words.js";
import type { NestedCommand } from "../programs/types.js";
import { addCode } from "./code.js";
import { invoke, withAssignments } from "./invoke.js";
import { isScriptLanguage, readScript } from "./scripts/index.js";
import { readCode } from "./shells.js";
import { followSuspects } from "./suspects.js";
import type { Invoked } from "./trace.js";
import { type Context, excerptOf, type Trace } from "./trace.js";

/** What is left of stdin for the commands of a script that came from there. */
const USED_UP: CommandInput = { kind: "pipe", from: [] };

export function followNested(
  trace: Trace,
  command: Command,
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

  if (nested.opaque) reportOpaque(trace, command, nested.opaque);
  if (nested.suspects && trace.followsSuspects && folder !== "remote") {
    followSuspects(trace, nested.suspects, context);
  }
  if (nested.words) {
    trace.enter(nested.words.length, context.depth);
    return invoke(trace, nested.words, context, { assignments: nested.assignments });
  }
  if (nested.file) return followFile(trace, command, nested, nested.file, context);
  if (!nested.script) return stayIn(context.directory);
  return followScript(trace, command, nested, withAssignments(trace, context, nested.assignments));
}

function reportOpaque(trace: Trace, command: Command, why: string): void {
  trace.cannotTell(excerptOf([{ text: command.program }, ...command.args.slice(0, 50)]), why);
}

/** A script in a file is a program like any other, unless the line has written it or it is supplied. */
function followFile(
  trace: Trace,
  command: Command,
  nested: NestedCommand,
  file: ShellWord,
  context: Context,
): Outcome {
  const onDisk = trace.supplements?.get(supplementKey(command))?.script;
  const script = trace.savedTexts.of(file) ?? (onDisk === undefined ? undefined : known(onDisk));
  if (!script) {
    if (nested.inShell) context.variables?.forgetAll();
    return stayIn(context.directory);
  }
  const interpreter = nested.language ? undefined : interpreterOf(script);
  if (interpreter) {
    // A script may name itself as its interpreter.
    trace.enter(script.text.length, context.depth);
    return invoke(trace, [...interpreter, file, ...command.args], context);
  }
  const parameters = [file, ...(nested.parameters ?? command.args)];
  return followScript(trace, command, { ...nested, script, parameters }, context);
}

/** The command in a script's `#!` line. A script that has none is run by the shell. */
function interpreterOf({ text }: ShellWord): ShellWord[] | undefined {
  const words = /^#!(.{1,200})/.exec(text)?.[1]?.match(/\S+/g);
  return words?.map(known);
}

function followScript(
  trace: Trace,
  command: Command,
  nested: NestedCommand,
  context: Context,
): Outcome {
  const { stdin } = context;
  const readsStdin = nested.script === "stdin";
  const given = nested.script === "stdin" ? trace.savedTexts.on(stdin) : nested.script;
  const script = given && (contentOfPipe(given) ?? given);
  const sources = script ? sourcesOf(script) : [];
  addCode(trace, command, script, readsStdin ? [...stdin.from, ...sources] : sources);
  const { language } = nested;
  if (script && isScriptLanguage(language)) {
    const inside = readsStdin ? { ...context, stdin: USED_UP } : context;
    readScript(trace, command, script, language, inside);
  }
  if (language === "other" || isScriptLanguage(language)) return stayIn(context.directory);

  if (!script || (!script.known && script.text === "")) {
    const isInteractive = readsStdin && stdin.kind === "terminal";
    const why = isInteractive
      ? "an interactive shell: what is typed into it later fires no hook"
      : "a shell runs code from a pipe or a file";
    reportOpaque(trace, command, why);
    return stayIn(context.directory);
  }

  const pieces = piecesOf(script);
  if (pieces.some(({ kind }) => kind === "unknown" || kind === "found" || kind === "glob")) {
    reportOpaque(trace, command, "part of the code that it runs comes at run time");
    if (nested.inShell) context.variables?.forgetAll();
    // The part that is written out still says what may run.
    if (!pieces.some(({ kind }) => kind === "literal")) return stayIn("unknown");
  }
  const isBash = language !== "powershell" && language !== "cmd";
  const code = isBash ? trace.marks.hide(script, keepsItsMeaning) : script.text;
  const inside = { ...context, offset: code === script.text ? offsetOf(trace, script) : undefined };
  if (readsStdin) inside.stdin = USED_UP;
  return readCode(trace, code, inside, nested);
}

/** Whether a value means the same inside the script, in any quotes and in any folder. */
function keepsItsMeaning({ kind }: Piece): boolean {
  return kind === "folder" || kind === "generated";
}

/** Where a script starts in the line, if quoting has not changed its text. */
function offsetOf(trace: Trace, script: ShellWord): number | undefined {
  const position = trace.positionOf(script);
  if (!position) return undefined;
  // It starts either with the word or after an opening quote.
  const offsets = [position.start, position.start + 1];
  return offsets.find((offset) => trace.line.startsWith(script.text, offset));
}
