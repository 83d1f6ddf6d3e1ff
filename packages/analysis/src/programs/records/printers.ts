// Programs whose output the line may spell out, so that it can be followed through a pipe or `$(…)`.

import type { Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import {
  anyWord,
  concatenate,
  folderWord,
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

/** The most text that a `printf` is followed for, since its format repeats for each argument. */
const MAX_PRINTED = 1_000_000;

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\\": "\\" };

export const PRINTERS: Family = {
  echo: () => ({ optionsComeFirst: true, options: "n e E", prints: echo, readOnly: "always" }),
  printf: () => ({
    options: "!v=",
    optionsComeFirst: true,
    effects: () => [],
    prints: printf,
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
  pwd: () => ({
    prints: () => concatenate([folderWord("current", "$PWD"), "\n"]),
    readOnly: "always",
  }),
  basename: () => ({ prints: basename, readOnly: "always" }),
  dirname: () => ({ prints: dirname, readOnly: "always" }),
  mktemp: () => ({
    options: "d|directory u|dry-run q|quiet t p= tmpdir? suffix=",
    // The file is new, and its name is made up, so no rule can be about it.
    effects: () => [],
    prints: mktemp,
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

/** The operands, if there are no options and the line spells all of them out. */
function plainOperands({ operands, options }: Invocation): string[] {
  const arePlain = options.length === 0 && operands.every((word) => word.known);
  return arePlain ? operands.map(({ text }) => text) : [];
}

function basename(call: Invocation): ShellWord | undefined {
  const [path, suffix, extra] = plainOperands(call);
  const name = path?.split("/").findLast((part) => part !== "");
  if (!name || extra !== undefined) return undefined;
  const hasSuffix = suffix && name !== suffix && name.endsWith(suffix);
  return known(`${hasSuffix ? name.slice(0, -suffix.length) : name}\n`);
}

function dirname(call: Invocation): ShellWord | undefined {
  const [path, extra] = plainOperands(call);
  if (!path || extra !== undefined || path.endsWith("/") || path.includes("//")) return undefined;
  const end = path.lastIndexOf("/");
  if (end === -1) return known(".\n");
  return known(`${path.slice(0, end) || "/"}\n`);
}

function mktemp(call: Invocation): ShellWord | undefined {
  const [template = known("tmp.XXXXXXXXXX"), extra] = call.operands;
  if (extra || call.hasUnlistedOption) return undefined;

  const isInTemporaryFolder = call.operands.length === 0 || call.has("-t", "--tmpdir");
  let folder = call.value("-p", "--tmpdir");
  if (!folder && isInTemporaryFolder) {
    const chosen = call.assignments.findLast(({ name }) => name === "TMPDIR");
    folder = chosen?.value ?? folderWord("temporary", "$TMPDIR");
  }
  const start = folder ? [folder, "/"] : [];
  return concatenate([...start, withRandomLetters(template), call.value("--suffix") ?? "", "\n"]);
}

function withRandomLetters(template: ShellWord): ShellWord {
  const pieces = piecesOf(template);
  const last = pieces.at(-1);
  const random = (text: string): Piece => ({ kind: "generated", text, standIn: text });
  const end = last && isLiteral(last) ? last.text.lastIndexOf("XXX") : -1;
  // BSD adds the letters to a name that has no place for them.
  if (!last || end === -1) return wordFrom([...pieces, literal("."), random("XXXXXXXX")]);

  let start = end;
  while (last.text.charAt(start - 1) === "X") start--;
  return wordFrom([
    ...pieces.slice(0, -1),
    literal(last.text.slice(0, start)),
    random(last.text.slice(start, end + 3)),
    literal(last.text.slice(end + 3)),
  ]);
}
