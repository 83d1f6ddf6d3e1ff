// The values of a script's strings, into which the script and the shell may both have put values.
import type { Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import { isLiteral, literal, piecesOf, wordFrom } from "../../model/words.js";

/** Two characters for private use, between which the index of one of the shell's values stands. */
const MARK = /\uE000(\d+)\uE001/;

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", "\n": "" };

/** The text of a script in which the shell's values, as in `"open('$HOME/a')"`, are marked. */
export class Source {
  readonly code: string;
  readonly #pieces: Piece[];

  constructor(script: ShellWord) {
    this.#pieces = piecesOf(script);
    const parts = this.#pieces.map((piece, index) => {
      return isLiteral(piece) ? piece.text : `\uE000${index}\uE001`;
    });
    this.code = parts.join("");
  }

  /** The value of what stands between a string's quotes, or between its placeholders. */
  wordOf(text: string, opening: string): ShellWord {
    const isRaw = /r/i.test(opening);
    const unescaped = isRaw ? text : text.replace(/\\([nt\n"'`\\$])/g, withoutEscape);
    const pieces = unescaped.split(MARK).map((part, index) => {
      return (index % 2 === 1 && this.#pieces[Number(part)]) || literal(part);
    });
    return wordFrom(pieces);
  }
}

function withoutEscape(_: string, character: string): string {
  return ESCAPES[character] ?? character;
}
