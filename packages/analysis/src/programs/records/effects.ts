// Short ways for a record to say what a program does to files.
import type { ShellWord } from "../../model/types.js";
import {
  anyWord,
  concatenate,
  hasUnknownPiece,
  leadingText,
  mayStartWithAnything,
  withoutStart,
} from "../../model/words.js";
import type { Invocation, ProgramEffect } from "../types.js";

export type Details = Omit<ProgramEffect, "kind" | "file">;
type Files = readonly ShellWord[] | ShellWord | undefined;

export const HERE: ShellWord = { text: ".", known: true };

/** The details of an effect on files that a program picks in a folder, and the line does not name. */
export const SOME_INSIDE: Details = { covers: "some", recursive: true, isImplied: true };

function effects(kind: ProgramEffect["kind"], files: Files, details?: Details): ProgramEffect[] {
  return [files ?? []].flat().map((file) => ({ kind, file, ...details }));
}

export function reading(files: Files, details?: Details): ProgramEffect[] {
  return effects("read", withoutDash(files), details);
}

export function writing(files: Files, details?: Details): ProgramEffect[] {
  return effects("write", files, details);
}

export function deleting(files: Files, details?: Details): ProgramEffect[] {
  return effects("delete", files, details);
}

export function mentioning(files: Files): ProgramEffect[] {
  return effects("mention", files);
}

/** Writes for a program that takes `-` to mean stdout. */
export function writingOutput(files: Files, details?: Details): ProgramEffect[] {
  return writing(withoutDash(files), details);
}

function withoutDash(files: Files): ShellWord[] {
  return [files ?? []].flat().filter(({ text }) => text !== "-");
}

/** The paths that a program is given, or the current folder if it is given none. */
export function orHere(paths: ShellWord[]): ShellWord[] {
  return paths.length > 0 ? paths : [HERE];
}

/** The operands after the first, which is a pattern or a script. One that splits may hold files too. */
export function afterFirst(operands: ShellWord[]): ShellWord[] {
  const [first] = operands;
  return first?.splits && hasUnknownPiece(first) ? operands : operands.slice(1);
}

/**
 * Whether a word comes at run time and could be an option. A glob is taken to match only files, and
 * so is a path with a variable in it, such as `routes/$id.tsx`.
 */
export function mayBeOption(word: ShellWord): boolean {
  return hasUnknownPiece(word) && mayStartWithAnything(word) && !leadingText(word).includes("/");
}

/** The first argument that could turn out to be any option at run time. */
export function hiddenOption(call: Invocation): ShellWord | undefined {
  return hiddenOptions(call)[0];
}

export function hiddenOptions(call: Invocation): ShellWord[] {
  if (!call.isUncertain) return [];
  const operands = new Set(call.operands);
  return call.args.filter((word) => {
    if (mayBeOption(word)) return word.splits || operands.has(word);
    const isUnfinishedOption = !word.known && /^--?[\w-]*$/.test(leadingText(word));
    return isUnfinishedOption && !isValue(call, word);
  });
}

/**
 * The writes that happen if a run-time word turns out to be an option that writes: to any of `files`,
 * or to a file that the word brings with it.
 */
export function possibleWrites(call: Invocation, files: ShellWord[]): ProgramEffect[] {
  const option = hiddenOption(call);
  if (!option) return [];
  const others = files.filter((word) => word !== option);
  const named = writing(others, { how: "edit", doubt: "option" });
  if (!option.splits) return named;
  return [...named, ...writing(option, { how: "edit", doubt: "option", isImplied: true })];
}

/** Whether the run-time part of a word is the value of an option, as in `-n$COUNT`. */
function isValue({ options }: Invocation, word: ShellWord): boolean {
  const end = word.text.slice(leadingText(word).length);
  return options.slice(0, 100).some(({ value }) => value?.text.endsWith(end));
}

/** The operands up to an option that takes all the words after it, as a list of exclusions does. */
export function operandsBefore(option: RegExp, { args, operands }: Invocation): ShellWord[] {
  const end = args.findIndex(({ text }) => option.test(text));
  const excluded = new Set(end === -1 ? [] : args.slice(end));
  return operands.filter((word) => !excluded.has(word));
}

/** What follows `marker` in each word that begins with it, as the file does in dd's `of=file`. */
export function valuesAfter(marker: string | RegExp, words: readonly ShellWord[]): ShellWord[] {
  return words.flatMap((word) => {
    const text = leadingText(word);
    const start = typeof marker === "string" ? marker : marker.exec(text)?.[0];
    return start && text.startsWith(start) ? withoutStart(word, start.length) : [];
  });
}

/** A path as seen from `folder`, if one is given. */
export function inFolder(folder: ShellWord | undefined, path: ShellWord): ShellWord {
  if (!folder || /^([/~$]|[a-z]:[\\/])/i.test(path.text)) return path;
  return concatenate([folder, "/", path]);
}

/** The name of the backup that an edit in place leaves. */
function backupOf(file: ShellWord, suffix: ShellWord): ShellWord {
  const isPlainSuffix = suffix.known && !/[*/]/.test(suffix.text);
  return isPlainSuffix ? concatenate([file, suffix]) : anyWord(file.text + suffix.text);
}

/** The effects of editing files in place. An empty or missing suffix means that there is no backup. */
export function editing(files: ShellWord[], suffix?: ShellWord): ProgramEffect[] {
  return files.flatMap((file) => {
    const edit = writing(file, { how: "edit" });
    return suffix?.text ? [...edit, ...writing(backupOf(file, suffix))] : edit;
  });
}
