import type { CommandArgument, HereDoc, WordPart } from "unbash";
import type { Opaque, ShellWord } from "./types.js";

interface Piece {
  text: string;
  /** `one` is a run-time value inside one word; `many` repeats the word; `fields` can break it anywhere. */
  expands?: "one" | "many" | "fields";
}

export const known = (text: string): ShellWord => ({ text, known: true });

export const anyWords = (text: string): ShellWord => ({
  text,
  known: false,
  prefix: "",
  suffix: "",
  splits: true,
});

/** What a word is sure to start with. */
export const startOf = (word: ShellWord): string => (word.known ? word.text : (word.prefix ?? ""));

export const opaque = (text: string, why: string): Opaque => ({ text: text.slice(0, 200), why });

export function withoutStart(word: ShellWord, length: number): ShellWord {
  return {
    ...word,
    text: word.text.slice(length),
    ...(!word.known && { prefix: startOf(word).slice(length) }),
  };
}

export function joinWords(words: ShellWord[]): ShellWord {
  const text = words.map((word) => word.text).join(" ");
  return words.every((word) => word.known)
    ? known(text)
    : { ...anyWords(text), prefix: startOf(words[0] as ShellWord) };
}

function piecesOf(part: WordPart, isQuoted: boolean): Piece[] {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [{ text: part.value }];
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.flatMap((inner) => piecesOf(inner, true));
    case "Glob":
    case "ExtendedGlob":
    case "BraceExpansion":
      return [{ text: part.text, expands: /[$`]/.test(part.text) ? "fields" : "many" }];
    case "ProcessSubstitution":
      return [{ text: part.text, expands: "one" }];
    default: {
      const isList = part.type !== "CommandExpansion" && /@|^\$\{!/.test(part.text);
      return [{ text: part.text, expands: isQuoted && !isList ? "one" : "fields" }];
    }
  }
}

function wordFrom(pieces: Piece[]): ShellWord {
  const textOf = (some: Piece[]): string => some.map(({ text }) => text).join("");
  const first = pieces.findIndex(({ expands }) => expands);
  if (first === -1) return known(textOf(pieces));
  if (pieces.some(({ expands }) => expands === "fields")) return anyWords(textOf(pieces));
  return {
    text: textOf(pieces),
    known: false,
    prefix: textOf(pieces.slice(0, first)),
    suffix: textOf(pieces.slice(pieces.findLastIndex(({ expands }) => expands) + 1)),
    splits: pieces.some(({ expands }) => expands === "many"),
  };
}

export function toWord(node: CommandArgument): ShellWord {
  if (node.type === "Assignment") {
    const name = `${node.name}${node.append ? "+" : ""}=`;
    if (node.index || node.value.type === "ArrayValue")
      return { ...anyWords(node.text), prefix: node.name };
    const value = toWord(node.value);
    return {
      ...value,
      text: name + value.text,
      ...(!value.known && { prefix: name + value.prefix }),
    };
  }
  const pieces = node.parts?.flatMap((part) => piecesOf(part, false)) ?? [{ text: node.value }];
  const [head, ...rest] = pieces;
  const tilde = /^~[\w.+-]*(?=[/:]|$)/.exec(node.text)?.[0];
  if (tilde && head)
    return wordFrom([
      { text: tilde, expands: "one" },
      { text: head.text.slice(tilde.length) },
      ...rest,
    ]);
  // Bash also expands a tilde after the = or a : of a word that looks like an assignment.
  const name = /[=:]~/.test(node.text) && /^\w+\+?=/.exec(node.text)?.[0];
  return wordFrom(
    name && head
      ? [{ text: name }, ...[{ text: head.text.slice(name.length) }, ...rest].map(atRunTime)]
      : pieces,
  );
}

const atRunTime = (piece: Piece): Piece => ({ expands: "one", ...piece });

/** The text that a heredoc feeds to its command. */
export function heredocText({ body, delimiter, operator }: HereDoc): ShellWord {
  const unescaped = (): string => body.text.replace(/\\([$`\\])|\\\n/g, "$1");
  const pieces = body.parts?.flatMap((part) => piecesOf(part, true));
  const word = delimiter?.quoted ? known(body.text) : wordFrom(pieces ?? [{ text: unescaped() }]);
  return operator === "<<-" ? { ...word, text: word.text.replace(/(^|\n)\t+/g, "$1") } : word;
}
