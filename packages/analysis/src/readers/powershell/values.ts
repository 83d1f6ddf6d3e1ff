// What an expression or a command gives, as far as the line says.

import type { Command } from "../../model/command.js";
import type { WorkingDirectory } from "../../model/directory.js";
import type { FoundPiece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import { isLiteral, joinWords, known, piecesOf, sourcesOf, wordFrom } from "../../model/words.js";
import type { Node, ScriptBlock, Span } from "./syntax/tree.js";

/** How many commands a value remembers as its sources. */
const MAX_SOURCES = 20;

/** How much of its earlier text a changed value keeps, so that many changes take linear time. */
const MAX_KEPT_TEXT = 2000;

/** The files that `Get-ChildItem` comes upon. */
export interface ListingPiece extends FoundPiece {
  /** Whether its filter takes every name that does not start with a dot, as `-Exclude .git` does. */
  sparesOnlyDotNames?: boolean;
}

export interface Value {
  /** Each object, as text. A word that is not known may stand for any number of objects. */
  items: ShellWord[];
  /** Whether it is a list even if it has one item, so that `+` extends it. */
  isList?: boolean;
  /** Whether it is sure to be text. A file is held as its path too, but has other methods. */
  isString?: boolean;
  /** For a hashtable: its values, by their keys in lower case. */
  entries?: Map<string, Value>;
  /** For `$args`: the arguments, since `@args` passes a name such as `-Force` on as a name. */
  arguments?: Argument[];
  /** For a script block: its code, which is read when something runs it. */
  block?: Block;
}

/** `-Name`, `-Name:value` or a value. */
export interface Argument {
  parameter?: string;
  value?: Value;
  /** How the value is written. */
  node?: Node;
  /** Whether it is `@name`, and we don't know what that holds. */
  isSplat?: boolean;
  span?: Span;
}

/** A script block or a function's body, with the text that its offsets refer to. */
export interface Block {
  node: ScriptBlock;
  source: string;
  offset: number | undefined;
}

/** `$null`, or the output of something that prints nothing. */
export function noValue(): Value {
  return { items: [] };
}

export function textValue(text: string): Value {
  return { items: [known(text)], isString: true };
}

/** A word that comes at run time, and is worked out from `inputs`. */
export function derivedWord(text: string, inputs: ShellWord[], command?: Command): ShellWord {
  const from = new Set(command ? [command] : []);
  for (const input of inputs) {
    if (from.size >= MAX_SOURCES) break;
    for (const source of sourcesOf(input)) from.add(source);
  }
  return wordFrom([{ kind: "unknown", text, from: [...from].slice(0, MAX_SOURCES) }]);
}

/** A value that comes at run time, and is worked out from `inputs`. */
export function derivedValue(text: string, inputs: Value[] = []): Value {
  return { items: [derivedWord(text, itemsOf(inputs))] };
}

/** A value after others were put into it. It is not known, but shows them, for rules about text. */
export function changedValue(original: Value, added: Value[]): Value {
  const kept = asWord(original).text.slice(-MAX_KEPT_TEXT);
  const texts = added.map((value) => asWord(value).text);
  return derivedValue([kept, ...texts].join(" "), [original, ...added]);
}

export function itemsOf(values: Value[]): ShellWord[] {
  return values.flatMap(({ items }) => items);
}

/** The output of several statements, one after the other. */
export function combine(values: Value[]): Value {
  const [only] = values;
  return only && values.length === 1 ? only : { items: itemsOf(values) };
}

/** Joins items into one word. A single item is returned itself, so that it keeps its identity. */
export function joinItems(items: ShellWord[], separator: ShellWord | string): ShellWord {
  const [only] = items;
  if (only && items.length === 1) return only;
  return joinWords(items, separator);
}

/** A value as one string, as it reads inside double quotes. */
export function asWord({ items }: Value): ShellWord {
  return joinItems(items, " ");
}

/** The text of a value that is one known string. */
export function knownText(value: Value | undefined): string | undefined {
  const [only] = value?.items ?? [];
  return only?.known && value?.items.length === 1 ? only.text : undefined;
}

/** Marks a lone variable as not empty, for a place where PowerShell refuses or skips an empty one. */
export function neverEmpty(word: ShellWord): ShellWord {
  const [only, other] = piecesOf(word);
  const isUnset = only?.kind === "unknown" && only.mayBeUnset && !other;
  return isUnset ? wordFrom([{ ...only, mayBeUnset: false }]) : word;
}

export function hasLiteralText(word: ShellWord): boolean {
  return piecesOf(word).some(isLiteral);
}

/** Whether an item stands for the files that `Get-ChildItem` comes upon. */
export function isListing(item: ShellWord): boolean {
  return piecesOf(item).some(({ kind }) => kind === "found");
}

/** Whether an item stands for files of the current folder, so that their bare names lead to them. */
export function listsFolder(item: ShellWord, directory: WorkingDirectory): boolean {
  const [piece, other] = piecesOf(item);
  if (piece?.kind !== "found" || other) return false;
  const [folder, below] = piece.folders.flatMap(piecesOf);
  return folder?.kind === "folder" && folder.directory === directory && !below;
}

/** What is left of an item after a filter: a listing of files no longer stands for all of them. */
export function narrow(item: ShellWord): ShellWord {
  const pieces = piecesOf(item);
  if (pieces.some(({ kind }) => kind === "glob")) return derivedWord(item.text, []);
  if (!isListing(item)) return item;
  const filter = { isFiltered: true, sparesOnlyDotNames: false };
  return wordFrom(
    pieces.map((piece) => (piece.kind === "found" ? { ...piece, ...filter } : piece)),
  );
}
