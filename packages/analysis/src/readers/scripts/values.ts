// What an expression of a script gives, as far as the script says.
import type { Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import {
  anyWord,
  concatenate,
  folderWord,
  known,
  leadingText,
  piecesOf,
  withoutStart,
  wordFrom,
} from "../../model/words.js";

/** Past these, a text counts as unknown. That stops `a = a + a` from doubling for ever. */
const MAX_CHOICES = 64;
const MAX_JOINED_LENGTH = 4096;

export type Value = Text | List | Table | Reference | OwnFunction | Unknown;

/** A string or a path. The variable of a loop has several `choices`. */
interface Text {
  kind: "text";
  choices: ShellWord[];
  /** It is an object such as Python's `Path`, whose `replace` moves a file. */
  isPath?: boolean;
  /** It comes from a listing of this folder, and its name matches one of these globs. */
  listed?: { folder: ShellWord; names?: string[] };
}

interface List {
  kind: "list";
  items: Value[];
}

interface Table {
  kind: "table";
  entries: Map<string, Value>;
}

/** A name that the script does not give a value, such as `os.path.join`. */
interface Reference {
  kind: "reference";
  name: string;
}

/** A function that the script defines. A call reads its body again. */
export interface OwnFunction {
  kind: "function";
  call: (given: Arguments) => void;
}

interface Unknown {
  kind: "unknown";
  origin?: Origin;
}

/** Where text comes from, if that matters once it is run as code. */
export type Origin = "stdin" | { downloader: string; address: ShellWord };

/** What a call is given. */
export interface Arguments {
  positional: Value[];
  named: Map<string, Value>;
}

export const UNKNOWN: Value = { kind: "unknown" };

/** The arguments of a call that is given one value. */
export function only(value: Value): Arguments {
  return { positional: [value], named: new Map() };
}

export function textValue(word: ShellWord, isPath = false): Value {
  return { kind: "text", choices: [word], isPath };
}

/** The words that a value may be when it is used as text. */
export function choicesOf(value: Value | undefined): ShellWord[] {
  if (value?.kind === "text") return value.choices;
  return [anyWord(value?.kind === "reference" ? `{${value.name}}` : "{…}")];
}

/** The value as an object such as Python's `Path`. */
export function asPath(value: Value): Value {
  const listed = value.kind === "text" ? value.listed : undefined;
  return { kind: "text", choices: choicesOf(value), isPath: true, listed };
}

export function knownText(value: Value | undefined): string | undefined {
  const [first, other] = choicesOf(value);
  return first?.known && !other ? first.text : undefined;
}

export function originOf(value: Value | undefined): Origin | undefined {
  if (value?.kind === "unknown") return value.origin;
  return value?.kind === "reference" && /\bstdin\b/i.test(value.name) ? "stdin" : undefined;
}

/** The value of a loop's variable. */
export function anyItemOf(value: Value): Value {
  if (value.kind !== "list" || value.items.length === 0) return UNKNOWN;
  const [first, other] = value.items;
  if (first?.kind === "text" && first.listed && !other) return first;
  const choices = value.items.flatMap(choicesOf);
  return choices.length > MAX_CHOICES ? UNKNOWN : { kind: "text", choices };
}

export function mapText(value: Value | undefined, change: (word: ShellWord) => ShellWord): Value {
  const isPath = value?.kind === "text" && value.isPath;
  return { kind: "text", choices: choicesOf(value).map(change), isPath };
}

type Join = (left: ShellWord, right: ShellWord) => ShellWord;

function combine(first: Value, second: Value, join: Join): Value {
  const rights = choicesOf(second);
  const lefts = choicesOf(first);
  if (lefts.length * rights.length > MAX_CHOICES) return UNKNOWN;
  const choices = lefts.flatMap((left) => rights.map((right) => join(left, right)));
  if (choices.some(({ text }) => text.length > MAX_JOINED_LENGTH)) return UNKNOWN;
  const listed = second.kind === "text" ? second.listed : undefined;
  // A name that is joined to the folder in which it was listed is still one of that listing.
  const isOwnFolder = lefts.every(
    ({ text }) => withoutFinalSlash(text) === withoutFinalSlash(listed?.folder.text ?? ""),
  );
  const isPath = first.kind === "text" && first.isPath;
  return { kind: "text", choices, isPath, listed: isOwnFolder ? listed : undefined };
}

function withoutFinalSlash(path: string): string {
  return path.replace(/\/$/, "");
}

/** What a function gives that lists a folder. One item stands for all. */
export function listingOf(folder: ShellWord, names?: string[]): Value {
  const item: Value = { kind: "text", choices: choicesOf(UNKNOWN), listed: { folder, names } };
  return { kind: "list", items: [item] };
}

/** The files that go when this value is deleted. The script may pass over some of a listing. */
export function deletedBy(value: Value | undefined): ShellWord[] {
  if (value?.kind !== "text" || !value.listed) return choicesOf(value);
  const { folder, names } = value.listed;
  return [wordFrom([{ kind: "found", text: "{…}", folders: [folder], isFiltered: true, names }])];
}

/** One string after another, or one list after another. */
export function add(first: Value, second: Value): Value {
  if (first.kind === "list") {
    const added = second.kind === "list" ? second.items : [UNKNOWN];
    const isTooLong = first.items.length + added.length > MAX_CHOICES;
    return isTooLong ? UNKNOWN : { kind: "list", items: [...first.items, ...added] };
  }
  if (first.kind === "text" && knownText(second) === "") return first;
  if (first.kind !== "text" && second.kind !== "text") return UNKNOWN;
  return combine(first, second, (left, right) => concatenate([left, right]));
}

/** A template with each of these values in one of its places. */
export function filledIn(template: Value | undefined, place: RegExp, values: Value[]): Value {
  const [first, ...rest] = knownText(template)?.split(place) ?? [];
  if (first === undefined || rest.length !== values.length) return UNKNOWN;
  let text = textValue(known(first));
  for (const [index, part] of rest.entries()) {
    text = add(add(text, values[index] as Value), textValue(known(part)));
  }
  return text;
}

/** With `restartsAtRoot`, an absolute part replaces what is before it, as it does in Python. */
export function joinPaths(parts: Value[], restartsAtRoot: boolean): Value {
  const join: Join = (left, right) => {
    if (restartsAtRoot && isAbsolute(right)) return right;
    return concatenate([left, left.text.endsWith("/") ? "" : "/", right]);
  };
  const [first = textValue(known(".")), ...rest] = parts;
  return rest.reduce((path, part) => combine(path, part, join), first);
}

function isAbsolute(path: ShellWord): boolean {
  const first: Piece | undefined = piecesOf(path)[0];
  return first?.kind === "folder" || /^(\/|[a-z]:[\\/])/i.test(leadingText(path));
}

export function withHomeExpanded(path: ShellWord): ShellWord {
  const startsAtHome = path.text === "~" || leadingText(path).startsWith("~/");
  return startsAtHome ? concatenate([folderWord("home", "$HOME"), withoutStart(path, 1)]) : path;
}
