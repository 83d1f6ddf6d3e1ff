// A shell fills its values into code before another reader sees that, as in `sh -c "ls '$PWD'"`.
// Each such value crosses over as a mark, which is plain text to every parser.
import type { Piece } from "../model/pieces.js";
import type { ShellWord } from "../model/types.js";
import { literal, piecesOf } from "../model/words.js";

/** The index of a piece, between two characters for private use. */
const MARK = /\uE000(\d+)\uE001/;

export class Marks {
  readonly #pieces: Piece[] = [];

  /** The text of some code, with a mark for each piece that `isMarked` picks. */
  hide(code: ShellWord, isMarked: (piece: Piece) => boolean): string {
    const parts = piecesOf(code).map((piece) => {
      return isMarked(piece) ? `\uE000${this.#pieces.push(piece) - 1}\uE001` : piece.text;
    });
    return parts.join("");
  }

  isIn(text: string): boolean {
    return this.#pieces.length > 0 && MARK.test(text);
  }

  /** The pieces of a text that may hold marks. */
  restore(text: string): Piece[] {
    if (!this.isIn(text)) return [literal(text)];
    return text.split(MARK).map((part, index) => {
      return (index % 2 === 1 && this.#pieces[Number(part)]) || literal(part);
    });
  }
}
