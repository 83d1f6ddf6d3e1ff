import type { Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import { isLiteral, literal, piecesOf, wordFrom } from "../../model/words.js";

/** Splits text as a Windows program splits its command line: at spaces outside double quotes. */
export function splitCommandLine(line: ShellWord): ShellWord[] {
  const words: Piece[][] = [];
  let current: Piece[] | undefined;
  let isQuoted = false;
  const add = (piece: Piece): void => {
    if (!current) {
      current = [];
      words.push(current);
    }
    current.push(piece);
  };

  for (const piece of piecesOf(line)) {
    if (!isLiteral(piece)) {
      add(piece);
      continue;
    }
    for (const [token] of piece.text.matchAll(/"|\s+|[^"\s]+/g)) {
      if (token === '"') isQuoted = !isQuoted;
      if (!isQuoted && token.trim() === "") current = undefined;
      else add(literal(token === '"' ? "" : token));
    }
  }
  return words.map(wordFrom);
}
