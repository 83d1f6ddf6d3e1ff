// Words, in any shell. A word that is not known is made of pieces, which say as much about its
// value as can be said without the disk.

import type { Command } from "./command.js";
import type { FolderPiece, FoundPiece, Piece } from "./pieces.js";
import type { CommandInput, ShellWord } from "./types.js";

export function known(text: string): ShellWord {
  return { text, known: true };
}

export function literal(text: string): Piece {
  return { kind: "literal", text };
}

/** One word of which nothing is known. */
export function anyWord(text: string): ShellWord {
  return wordFrom([{ kind: "unknown", text }]);
}

/** Any number of words of which nothing is known. */
export function anyWords(text: string): ShellWord {
  return wordFrom([{ kind: "unknown", text, splits: true }]);
}

export function textOf(parts: readonly { text: string }[]): string {
  let text = "";
  for (const part of parts) text += part.text;
  return text;
}

/** The word that these pieces spell. `piecesOf` gives them back. */
export function wordFrom(allPieces: Piece[]): ShellWord {
  const text = textOf(allPieces);
  if (allPieces.every(isLiteral)) return known(text);

  const pieces = allPieces.filter((piece) => !isLiteral(piece) || piece.text !== "");
  const word = { text, known: false, prefix: "", suffix: "", splits: true, pieces };
  if (!pieces.some((piece) => piece.kind === "unknown" && piece.splits)) {
    const first = pieces.findIndex((piece) => !isLiteral(piece));
    const last = pieces.findLastIndex((piece) => !isLiteral(piece));
    word.prefix = textOf(pieces.slice(0, first)) + startOfPiece(pieces[first]);
    word.suffix = textOf(pieces.slice(last + 1));
    word.splits = pieces.some(repeatsWord);
  }
  return word;
}

export function piecesOf(word: ShellWord): Piece[] {
  if (word.known) return [literal(word.text)];
  if (word.pieces) return word.pieces;

  // The word was made by a user's code, so its two ends are all that there is to go by.
  const { prefix = "", suffix = "", splits } = word;
  const text = word.text.slice(prefix.length, word.text.length - suffix.length);
  const rebuilt: Piece[] = [literal(prefix), { kind: "unknown", text, splits }, literal(suffix)];
  return rebuilt.filter((piece) => !isLiteral(piece) || piece.text !== "");
}

export function isLiteral(piece: Piece): boolean {
  return piece.kind === "literal";
}

/** Whether a piece makes one word for each file that it matches. */
function repeatsWord(piece: Piece): boolean {
  if (piece.kind === "glob") return !piece.isOneMatch;
  return piece.kind === "found" && piece.splits === true;
}

function startOfPiece(piece: Piece | undefined): string {
  if (piece?.kind !== "found" || piece.folders.length !== 1) return "";
  return startOf(piece.folders[0] as ShellWord);
}

/** What a word is sure to start with. */
export function startOf(word: ShellWord): string {
  return word.known ? word.text : (word.prefix ?? "");
}

/** Whether a word's first character comes at run time and could be anything, such as a dash. */
export function mayStartWithAnything(word: ShellWord): boolean {
  if (word.known) return false;
  const pieces = piecesOf(word);
  if (pieces.some((piece) => piece.kind === "unknown" && piece.splits)) return true;
  const [first] = pieces;
  if (first?.kind === "unknown") return !first.isPlain && !first.isPipe;
  return first?.kind === "glob";
}

export function mayStartWithDash(word: ShellWord): boolean {
  return startOf(word).startsWith("-") || mayStartWithAnything(word);
}

/** Whether a word holds a path that the shell would break into more words at any blank in it. */
export function hasUnquotedPath(word: ShellWord): boolean {
  return !word.known && piecesOf(word).some((piece) => "isUnquoted" in piece);
}

/** Whether a word holds a value of which nothing is known, and not only globs and known folders. */
export function hasUnknownPiece(word: ShellWord): boolean {
  return !word.known && piecesOf(word).some((piece) => piece.kind === "unknown");
}

/** Whether the line and the disk settle a word's value, but for names that are made up. */
export function isWorkedOut(word: ShellWord): boolean {
  return piecesOf(word).every(({ kind }) => /^(literal|folder|generated)$/.test(kind));
}

/** A text without its new line, if it is one line with no blank in it and its value is settled. */
export function onlyItemIn(text: ShellWord | undefined): ShellWord | undefined {
  if (!text || !isWorkedOut(text)) return undefined;
  const pieces = piecesOf(text).map((piece, index, all) => {
    const isLast = index === all.length - 1;
    return isLast && isLiteral(piece) ? literal(piece.text.replace(/\n$/, "")) : piece;
  });
  const isPlain = pieces.every((piece) => !isLiteral(piece) || !/[\s"'\\]/.test(piece.text));
  return isPlain && textOf(pieces) !== "" ? wordFrom(pieces) : undefined;
}

/** Whether a word is a process substitution. */
export function isPipe(word: ShellWord): boolean {
  return !word.known && piecesOf(word).some((piece) => piece.kind === "unknown" && piece.isPipe);
}

/** What can be read from a process substitution, if the line spells that out. */
export function contentOfPipe(word: ShellWord): ShellWord | undefined {
  const [piece] = piecesOf(word);
  return piece?.kind === "unknown" && piece.content !== undefined
    ? known(piece.content)
    : undefined;
}

/** The file whose content is a command's input, as in `sh < file` and `cat file | sh`. */
export function fileOnStdin({ file, from: [source, other] }: CommandInput): ShellWord | undefined {
  const copiesOneFile = source?.canonicalName === "cat" && source.args.length === 1 && !other;
  return copiesOneFile ? source.args[0] : file;
}

/** The commands whose output is part of a word. */
export function sourcesOf(word: ShellWord): Command[] {
  if (word.known) return [];
  return piecesOf(word).flatMap((piece) => (piece.kind === "unknown" ? (piece.from ?? []) : []));
}

/** Like `sourcesOf`, but only if the word holds nothing besides their output. */
export function wholeSourcesOf(word: ShellWord): Command[] {
  return piecesOf(word).length === 1 ? sourcesOf(word) : [];
}

/** The paths that a program such as `find` prints, if they are all that a text holds. */
export function foundPathsIn(text: ShellWord | undefined): FoundPiece | undefined {
  const [first, ...rest] = text ? piecesOf(text) : [];
  const isBlank = (piece: Piece): boolean => isLiteral(piece) && piece.text.trim() === "";
  return first?.kind === "found" && rest.every(isBlank) ? first : undefined;
}

/** The word without its first `length` characters, which must be literal. */
export function withoutStart(word: ShellWord, length: number): ShellWord {
  if (word.known) return known(word.text.slice(length));
  let left = length;
  const pieces = piecesOf(word).map((piece) => {
    if (left === 0 || !isLiteral(piece)) return piece;
    const rest = piece.text.slice(left);
    left -= piece.text.length - rest.length;
    return literal(rest);
  });
  return wordFrom(pieces);
}

/** The literal text at the start of a word. Unlike `startOf`, it ignores that the word may split. */
export function leadingText(word: ShellWord): string {
  if (word.known) return word.text;
  const pieces = piecesOf(word);
  const end = pieces.findIndex((piece) => !isLiteral(piece));
  return textOf(pieces.slice(0, end));
}

/** The pieces of a word that the shell has expanded, so that no more text can join its glob. */
export function expandedPiecesOf(word: ShellWord): Piece[] {
  const pieces = piecesOf(word);
  const index = pieces.findLastIndex(({ kind }) => kind === "glob");
  const last = pieces[index];
  if (last?.kind !== "glob" || last.tailLength !== undefined) return pieces;
  return pieces.with(index, { ...last, tailLength: textOf(pieces.slice(index + 1)).length });
}

/** One word made of several words and plain strings. */
export function concatenate(parts: readonly (ShellWord | string)[]): ShellWord {
  return wordFrom(
    parts.flatMap((part) => (typeof part === "string" ? literal(part) : expandedPiecesOf(part))),
  );
}

/** One word made of several, with a separator between them. */
export function joinWords(
  words: readonly ShellWord[],
  separator: ShellWord | string = " ",
): ShellWord {
  return concatenate(words.flatMap((word, index) => (index === 0 ? [word] : [separator, word])));
}

/** The index of the last slash or backslash in a path, or -1. */
export function lastSeparatorIn(path: string): number {
  return Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\"));
}

/** The pieces of text in which `*`, `?` and `[a-z]` are wildcards. */
export function globPieces(text: string): Piece[] {
  return text
    .split(/(\*+|\?|\[[^\]/]{1,100}\])/)
    .map((part, index): Piece => (index % 2 === 0 ? literal(part) : { kind: "glob", text: part }));
}

/** A word that names a well-known folder. */
export function folderWord(folder: FolderPiece["folder"], text: string): ShellWord {
  return wordFrom([{ kind: "folder", folder, text }]);
}
