import { literal } from "../../model/words.js";
import type { Token } from "./tokens.js";

/** A word whose braces give more words than this, or nest deeper, counts as unknown. */
const MAX_WORDS = 1024;
const MAX_NESTING = 8;
const MAX_TOKENS = 4096;

/** The words that `{a,b}` and `{1..3}` stand for. Undefined if the braces are odd or give too many. */
export function expandBraces(tokens: Token[]): Token[][] | undefined {
  if (tokens.length > MAX_TOKENS) return undefined;
  // Bash may pair a brace that the parser took for text with one that it did not.
  if (tokens.some(({ kind, text }) => kind === "literal" && /[{}]/.test(text))) return undefined;
  const reader = new BraceReader(tokens);
  const words = reader.readSequence(0);
  return reader.isAtEnd() ? words : undefined;
}

class BraceReader {
  readonly #tokens: Token[];
  #next = 0;

  constructor(tokens: Token[]) {
    this.#tokens = tokens;
  }

  isAtEnd(): boolean {
    return this.#next === this.#tokens.length;
  }

  /** Reads up to the next comma or closing brace at this depth. */
  readSequence(depth: number): Token[][] | undefined {
    let words: Token[][] = [[]];
    for (let token = this.#tokens[this.#next]; token; token = this.#tokens[this.#next]) {
      if (token.kind === "brace" && token.text !== "{") break;
      this.#next++;
      if (token.kind !== "brace") {
        for (const word of words) word.push(token);
        continue;
      }
      const choices = depth < MAX_NESTING ? this.#readChoices(depth + 1) : undefined;
      if (!choices || words.length * choices.length > MAX_WORDS) return undefined;
      words = words.flatMap((word) => choices.map((choice) => [...word, ...choice]));
    }
    return words;
  }

  /** Reads from just after an opening brace to just after its closing one. */
  #readChoices(depth: number): Token[][] | undefined {
    const [first, second] = this.#tokens.slice(this.#next, this.#next + 2);
    if (first?.kind === "range" && second?.kind === "brace" && second.text === "}") {
      this.#next += 2;
      return expandRange(first.text)?.map((text) => [literal(text)]);
    }

    const choices: Token[][] = [];
    for (let commas = 0; choices.length <= MAX_WORDS; commas++) {
      const words = this.readSequence(depth);
      const end = this.#tokens[this.#next++];
      if (!words || !end) return undefined;
      choices.push(...words);
      if (end.text === "}") return commas > 0 ? choices : undefined;
    }
    return undefined;
  }
}

function expandRange(range: string): string[] | undefined {
  const [from = "", to = "", step] = range.split("..");
  const isNumeric = /\d/.test(from);
  const start = isNumeric ? Number(from) : from.charCodeAt(0);
  const end = isNumeric ? Number(to) : to.charCodeAt(0);
  const count = Math.abs(end - start) + 1;
  // The shells differ on steps and on negative numbers, so those are not worked out.
  if (step !== undefined || start < 0 || end < 0 || !(count <= MAX_WORDS)) return undefined;

  const isPadded = /^0\d/.test(from) || /^0\d/.test(to);
  const width = isPadded ? Math.max(from.length, to.length) : 0;
  const values = Array.from(
    { length: count },
    (_, index) => start + index * Math.sign(end - start),
  );
  if (isNumeric) return values.map((value) => String(value).padStart(width, "0"));
  const letters = values.map((value) => String.fromCharCode(value));
  return letters.every((letter) => /[a-z]/i.test(letter)) ? letters : undefined;
}
