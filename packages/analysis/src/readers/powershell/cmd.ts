// What follows `cmd /c`. Its plain deleting commands are read, and anything else is opaque.
import { after, changeDirectory, type Outcome, stayIn } from "../../model/directory.js";
import type { ShellWord } from "../../model/types.js";
import { concatenate, folderWord, known, wordFrom } from "../../model/words.js";
import type { Program, ProgramEffect } from "../../programs/types.js";
import { invoke } from "../invoke.js";
import type { Context, Trace } from "../trace.js";
import { findWindowsProgram, parseSwitches } from "./cmdlets/windows.js";
import { splitCommandLine } from "./command-line.js";
import { currentFolder, environmentFolder, listing, withWildcards } from "./paths.js";

/** `%NAME%`, and what stands for a value that the shell around `cmd` fills in. */
const VARIABLE = /(%[\w()]{1,100}%|\$(?:env:)?\w+)/i;

export function readCmd(trace: Trace, code: string, context: Context): Outcome {
  let outcome = stayIn(context.directory);
  const withoutNulRedirections = code.replaceAll(/\d?>\s?(nul\b|&\d)/gi, "");
  let isUnderstood = !/[<>|^]/.test(withoutNulRedirections);
  const commandOrAnd = /&&|("[^"]*"?|>&|[^"&|\r\n])+/g;
  let needsSuccess = false;
  for (const [part] of withoutOuterQuotes(code.trim()).matchAll(commandOrAnd)) {
    if (part === "&&") {
      needsSuccess = true;
      continue;
    }
    const directory = needsSuccess ? outcome.ok : after(outcome);
    const inside = { ...context, directory, offset: undefined };
    const [name, ...args] = wordsOf(part, inside);
    needsSuccess = false;
    if (!name) continue;

    const program = cmdBuiltin(name.text);
    isUnderstood &&= program !== undefined && program.names[0] !== "type";
    // The command is listed even if it is not understood, so that a rule about it still applies.
    invoke(trace, [name, ...args], inside, {
      program,
      native: findWindowsProgram(name.text),
    });
    const changesFolder = /^(cd|chdir|pushd)$/i.test(name.text);
    const folder = changesFolder ? parseSwitches(args).operands[0] : undefined;
    outcome = folder ? changeDirectory(directory, folder, trace.steps.length) : stayIn(directory);
  }
  if (!isUnderstood) trace.cannotTell(code, "only the deleting commands of cmd are read");
  return stayIn(context.directory);
}

/**
 * cmd drops a line's first and last quote, as in `""C:\a b\x.exe" y"`, wherever the last one stands.
 * That is how `cmd /c "rd /s /q \"$dir\""` comes to delete `\`: to PowerShell, `\"` ends the string.
 */
function withoutOuterQuotes(code: string): string {
  const last = code.lastIndexOf('"');
  if (last === 0 || !/^"("|[a-z]+\s)/i.test(code)) return code;
  return code.slice(1, last) + code.slice(last + 1);
}

function wordsOf(part: string, context: Context): ShellWord[] {
  const redirection = /\d?>>?\s?("[^"]*"|[^\s"]+)/g;
  // As in `@if exist folder (`.
  const textBeforeName = /^\s*@?(if (not )?exist ("[^"]*"|\S+) +)?\(?/i;
  const command = part
    .replaceAll(redirection, "")
    .replace(textBeforeName, "")
    // A switch needs no space in front of it, as in `rd/s/q`.
    .replace(/^([a-z]+)\//i, "$1 /");
  const parts = command
    .split(VARIABLE)
    .map((text, index) => (index % 2 === 0 ? text : variable(text, context)));
  return splitCommandLine(concatenate(parts));
}

function variable(text: string, { directory }: Context): ShellWord {
  const name = text.replaceAll(/%|^\$(env:)?/gi, "");
  if (/^(%cd%|\$pwd)$/i.test(text)) return currentFolder(directory);
  if (/^\$home$/i.test(text)) return folderWord("home", text);
  return environmentFolder(name) ?? wordFrom([{ kind: "unknown", text }]);
}

/** The record of one of cmd's own commands. */
export function cmdBuiltin(name: string): Program | undefined {
  if (/^(rd|rmdir)$/i.test(name)) return builtin(["rd", "rmdir"], removeFolder);
  if (/^(del|erase)$/i.test(name)) return builtin(["del", "erase"], removeFiles);
  return /^type$/i.test(name) ? builtin(["type"], (file) => ({ kind: "read", file })) : undefined;
}

function builtin(
  names: string[],
  effectOn: (path: ShellWord, recursive: boolean) => ProgramEffect,
): Program {
  return {
    names,
    parse: parseSwitches,
    effects: (call) => call.operands.map((path) => effectOn(path, call.has("/s"))),
  };
}

function removeFolder(file: ShellWord, recursive: boolean): ProgramEffect {
  return { kind: "delete", file, recursive };
}

/** With `/s`, the last name of the path is looked for in every folder below. */
function removeFiles(path: ShellWord, recursive: boolean): ProgramEffect {
  const hasWildcard = /[*?]/.test(path.text);
  // To cmd, `*.*` matches every name, with or without a dot.
  const pattern = path.known ? known(path.text.replace(/\*\.\*$/, "*")) : path;
  if (!recursive) return { kind: "delete", file: withWildcards(pattern) };
  return { kind: "delete", file: hasWildcard ? listing(path, [], false) : path, recursive };
}
