// Turns the pieces of a word into a glob, without a look at the disk.

import type { Piece } from "../model/pieces.js";
import type { Shell } from "../model/types.js";
import { literal, textOf } from "../model/words.js";
import { escapeGlob } from "./glob.js";
import { namesOf, within, withSlashes } from "./paths.js";

/** A star, or stars in every name of a longer glob. To Bash, `**` is a plain star. */
const EVERY_FILE = /^(\*+|(\*+[\\/]+)+\*+(\.\*)?)$/;

/** The glob that some pieces spell. With `startsName` false, they go on from other text. */
export function patternOf(pieces: Piece[], shell: Shell, cwd: string, startsName = true): string {
  const escaped = (text: string): string => escapeGlob(withSlashes(text, shell, cwd));
  let pattern = "";
  let isAtStart = startsName;
  for (const piece of pieces) {
    let text: string;
    if (piece.kind === "generated") text = piece.glob ?? escaped(piece.standIn);
    else if (piece.kind !== "glob") text = escaped(piece.text);
    else text = wildcardOf(piece.text, isAtStart && !piece.matchesHidden);
    pattern += text;
    if (text !== "") isAtStart = text.endsWith("/");
  }
  return pattern;
}

/** An absolute glob, or one that starts with `**` if the folder is not known. */
export function absoluteGlob(pattern: string, folder: string | undefined, shell: Shell): string {
  const whole = within(folder && globOfPath(folder), pattern, shell) ?? `**/${pattern}`;
  const names: string[] = [];
  for (const name of whole.split("/")) {
    if (name === ".." && names.length > 1 && names.at(-1) !== "**") names.pop();
    else if (names.length === 0 || !/^\.{0,2}$/.test(name)) names.push(name);
  }
  return names.join("/") || "/";
}

/**
 * Splits a word into the glob that the shell matches, and the text that is added to each match.
 * Undefined if the word cannot be matched against the disk.
 */
export function splitAfterGlob(pieces: Piece[]): { glob: Piece[]; added: string } | undefined {
  if (pieces.some((piece) => piece.kind === "glob" && piece.isPattern)) return undefined;
  const end = pieces.findIndex((piece) => piece.kind === "glob" && piece.tailLength !== undefined);
  const last = pieces[end];
  if (last?.kind !== "glob") return { glob: pieces, added: "" };

  const rest = pieces.slice(end + 1);
  if (rest.some(({ kind }) => kind !== "literal")) return undefined;
  const text = textOf(rest);
  const tail = literal(text.slice(0, last.tailLength));
  return { glob: [...pieces.slice(0, end + 1), tail], added: text.slice(last.tailLength) };
}

/** In Bash, a wildcard at the start of a name does not match the dot of a hidden file. */
function wildcardOf(text: string, skipsHidden: boolean): string {
  // This is a pattern of another notation, such as `!(a|b)`.
  if (!/^(\*+|\?|\[[^"'\\]+\])$/.test(text)) return "*";
  // zsh's `***` is a `**` that follows links too.
  if (text.startsWith("**")) return "**";
  if (!skipsHidden) return text;
  if (text === "?") return "[!.]";
  return text.startsWith("*") ? "[!.]*" : text.replace(/^\[[!^](?!-)/, "[!.");
}

/** The text of pieces, with a stand-in for each part that is made up at run time. */
export function spelling(pieces: Piece[]): string {
  return pieces.map((piece) => (piece.kind === "generated" ? piece.standIn : piece.text)).join("");
}

/** For `folder/*`, and for a glob that takes every name on its way down: the pieces of `folder/`. */
export function folderOfContents(pieces: Piece[]): Piece[] | undefined {
  const start = pieces.findIndex(({ kind }) => kind === "glob");
  if (start === -1) return undefined;
  const folder = pieces.slice(0, start);
  const rest = pieces.slice(start);
  const isPlain = (piece: Piece): boolean =>
    piece.kind === "glob"
      ? !piece.isPattern
      : piece.kind === "literal" && /^[\\/.]+$/.test(piece.text);
  const takesAll = rest.every(isPlain) && EVERY_FILE.test(textOf(rest));
  return takesAll && /(^|[\\/])$/.test(textOf(folder).slice(-1)) ? folder : undefined;
}

export function globOfPath(path: string): string {
  return namesOf(path).map(escapeGlob).join("/") || "/";
}
