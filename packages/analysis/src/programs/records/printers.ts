// Programs whose output the line may spell out, so that it can be followed through a pipe or `$(…)`.

import type { Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import {
  anyWord,
  concatenate,
  isLiteral,
  joinWords,
  known,
  literal,
  piecesOf,
  wordFrom,
} from "../../model/words.js";
import type { Invocation } from "../types.js";
import { reading } from "./effects.js";
import type { Family } from "./family.js";
import { printsArguments } from "./variables.js";

/** The most text that a `printf` is followed for, since its format repeats for each argument. */
const MAX_PRINTED = 1_000_000;

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\\": "\\" };

export const PRINTERS: Family = {
  echo: () => ({
    optionsComeFirst: true,
    options: "n e E",
    prints: echo,
    actions: printsArguments,
    readOnly: "always",
  }),
  printf: () => ({
    options: "!v=",
    optionsComeFirst: true,
    effects: () => [],
    prints: printf,
    actions: (call) => (call.has("-v") ? [] : printsArguments(call)),
    // The shell evaluates the argument of a numeric conversion in zsh, and assigns to that of %n.
    readOnly: ({ operands: [format, ...values] }) => {
      if (!format?.known) return false;
      const conversions = format.text.replace(/%(%|-?\d*(\.\d+)?[sbq])/g, "");
      if (!conversions.includes("%")) return true;
      return !/%[^a-zA-Z]{0,20}[hlLjzt]*n/.test(conversions) && values.every(isNumber);
    },
  }),
  cat: () => ({
    options: `A|show-all b|number-nonblank E|show-ends n|number s|squeeze-blank T|show-tabs
      v|show-nonprinting`,
    effects: (call) => reading(call.operands),
    prints: ({ args, stdin }) => (args.every(({ text }) => text === "-") ? stdin.text : undefined),
    readOnly: "always",
  }),
  "true : false": () => ({ prints: () => known(""), readOnly: "always" }),
};

function isNumber(word: ShellWord): boolean {
  return word.known && /^-?[\d.]+$/.test(word.text);
}

function echo({ args }: Invocation): ShellWord {
  const start = args.findIndex((word) => !word.known || !/^-[neE]+$/.test(word.text));
  const count = start === -1 ? args.length : start;
  const letters = args
    .slice(0, count)
    .map(({ text }) => text)
    .join("");
  const text = joinWords(args.slice(count));
  const end = letters.includes("n") ? "" : "\n";
  if (letters.includes("E") || !text.text.includes("\\")) return concatenate([text, end]);
  // Without -e, zsh expands escapes and Bash does not, so the text is not certain.
  const doubt = letters.includes("e") ? "" : anyWord("");
  return concatenate([expandEscapes(text), doubt, end]);
}

/** Expands the common backslash escapes. Any other stands for text that is not known. */
function expandEscapes(word: ShellWord): ShellWord {
  const pieces = piecesOf(word).flatMap((piece) => {
    if (!isLiteral(piece)) return [piece];
    return piece.text.split(/(\\.)/s).map((text, index): Piece => {
      if (index % 2 === 0) return literal(text);
      const character = ESCAPES[text.charAt(1)];
      return character ? literal(character) : { kind: "unknown", text };
    });
  });
  return wordFrom(pieces);
}

function printf({ operands, options }: Invocation): ShellWord | undefined {
  const [format, ...values] = operands;
  if (!format || options.length > 0) return undefined;
  if (!format.known) return concatenate([expandEscapes(format), anyWord("")]);
  if (format.text.length * values.length > MAX_PRINTED) return undefined;

  const parts = format.text.split(/(%[^a-zA-Z%]{0,20}[a-zA-Z%])/);
  const printed: (ShellWord | string)[] = [];
  let used = 0;
  do {
    for (const [index, part] of parts.entries()) {
      if (index % 2 === 0) printed.push(expandEscapes(known(part)));
      else if (part === "%%") printed.push("%");
      else printed.push(convert(part, values[used++] ?? known("")));
    }
  } while (used > 0 && used < values.length);
  return concatenate(printed);
}

function convert(conversion: string, value: ShellWord): ShellWord {
  if (value.splits) return anyWord(value.text);
  if (conversion === "%s") return value;
  if (conversion === "%b") return expandEscapes(value);
  return conversion === "%d" && /^[1-9]\d{0,9}$/.test(value.text) ? value : anyWord(value.text);
}
