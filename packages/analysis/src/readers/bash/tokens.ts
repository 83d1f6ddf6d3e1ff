import type { Piece } from "../../model/pieces.js";

/** A part of a word whose variables and substitutions have been replaced. */
export type Token =
  | Piece
  | ValueToken
  /** An unquoted `{`, `,` or `}`. */
  | { kind: "brace"; text: string }
  /** What stands between the braces of `{1..3}`. */
  | { kind: "range"; text: string }
  /** The gap between two elements of `"${array[@]}"`. */
  | { kind: "gap"; text: string };

/** An unquoted value. Bash splits it at blanks and expands globs in it. */
export interface ValueToken {
  kind: "value";
  text: string;
  pieces: Piece[];
  /** zsh splits the output of a command, but not the value of a variable. */
  splitsInZsh: boolean;
}
