// Quoted text that the shell may evaluate anyway.
import type { Piece } from "../../model/pieces.js";
import { isLiteral, textOf } from "../../model/words.js";
import type { Scope } from "./scope.js";

export const SUBSTITUTION = /\$\(|`/;

export function reportHiddenCode(text: string, { trace }: Scope): void {
  trace.cannotTell(text, "Bash may run this text as code");
}

/** Bash runs a substitution in an array's index once the text is used as a number or a name. */
export function holdsCodeInIndex(pieces: Piece[]): boolean {
  const text = textOf(pieces.filter(isLiteral));
  const substitutionInIndex = /\w\[[^\]\n]{0,200}(\$\(|`)/;
  return SUBSTITUTION.test(text) && substitutionInIndex.test(text);
}

/** Reports a substitution that the parser took for plain text, as in `z=($(command))a`. */
export function checkUnparsedText(text: string, scope: Scope): void {
  if (!text.includes("(") && !text.includes("`")) return;
  const withoutEscapes = text.replace(/\\[\s\S]/g, "_");
  if (/[$<>=]\(|`/.test(withoutEscapes)) reportHiddenCode(text, scope);
}
