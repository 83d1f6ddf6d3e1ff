// The second half of expanding a word: braces are expanded, and unquoted values are split.

import type { Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import {
  anyWords,
  globPieces,
  isLiteral,
  known,
  literal,
  textOf,
  wordFrom,
} from "../../model/words.js";
import { expandBraces } from "./braces.js";
import type { Scope } from "./scope.js";
import type { Token, ValueToken } from "./tokens.js";

/** Whether zsh makes other words of these tokens than Bash does. */
export function differsInZsh(tokens: Token[]): boolean {
  return tokens.some((token) => {
    if (token.kind !== "value") return false;
    const special = token.splitsInZsh ? /[*?[]/ : /[ \t\n*?[]/;
    return token.pieces.some((piece) => isLiteral(piece) && special.test(piece.text));
  });
}

/** The pieces of a word that is neither split nor matched against files, as in an assignment. */
export function joinTokens(tokens: Token[]): Piece[] {
  return tokens.flatMap((token): Piece | Piece[] => {
    switch (token.kind) {
      case "value":
        return token.pieces;
      case "brace":
      case "range":
      case "gap":
        return literal(token.text);
      case "glob":
        return token.isPattern ? token : literal(token.text);
      case "unknown":
        return { ...token, splits: false };
      default:
        return token;
    }
  });
}

export function splitIntoWords(tokens: Token[], shell: "bash" | "zsh", scope: Scope): ShellWord[] {
  const [first] = tokens;
  if (tokens.length === 1 && first?.kind === "literal") return [known(first.text)];
  if (!tokens.some(({ kind }) => kind === "brace")) return splitValues(tokens, shell, scope);

  const alternatives = expandBraces(tokens);
  if (!alternatives) return [anyWords(textOf(tokens))];
  scope.trace.countText(alternatives.length * tokens.length);
  const words = alternatives.flatMap((one) => splitValues(one, shell, scope));
  for (const word of words) scope.trace.countText(word.text.length);
  return words;
}

function splitValues(tokens: Token[], shell: "bash" | "zsh", scope: Scope): ShellWord[] {
  // Each field is the pieces of one word. One with no pieces at all is no word.
  const fields: Piece[][] = [[]];
  const hasOwnSeparators = scope.variables.get("IFS") !== "outside";
  for (const token of tokens) {
    if (token.kind === "gap") {
      fields.push([]);
    } else if (token.kind !== "value") {
      fields.at(-1)?.push(isPiece(token) ? token : literal(token.text));
    } else if (hasOwnSeparators) {
      fields.at(-1)?.push({ kind: "unknown", text: token.text, splits: true });
    } else {
      for (const piece of token.pieces) addUnquoted(fields, piece, token, shell);
    }
  }
  return fields.filter((field) => field.length > 0).map(wordFrom);
}

function isPiece(token: Token): token is Piece {
  return !["value", "brace", "range", "gap"].includes(token.kind);
}

function unquoted(piece: Piece): Piece {
  switch (piece.kind) {
    case "unknown":
      return piece.isPlain ? piece : { ...piece, splits: true };
    case "found":
      return { ...piece, splits: true, isUnquoted: true };
    case "glob":
    case "folder":
      return { ...piece, isUnquoted: true };
    case "generated":
      return /\s/.test(piece.standIn) ? { ...piece, isUnquoted: true } : piece;
    default:
      return piece;
  }
}

function addUnquoted(
  fields: Piece[][],
  piece: Piece,
  token: ValueToken,
  shell: "bash" | "zsh",
): void {
  if (!isLiteral(piece)) {
    fields.at(-1)?.push(unquoted(piece));
    return;
  }

  const splits = shell === "bash" || token.splitsInZsh;
  const parts = splits ? piece.text.split(/[ \t\n]+/) : [piece.text];
  for (const [index, part] of parts.entries()) {
    if (index > 0) fields.push([]);
    const pieces = shell === "bash" ? globPieces(part) : [literal(part)];
    for (const one of pieces) {
      if (one.text !== "") fields.at(-1)?.push(one);
    }
  }
}
