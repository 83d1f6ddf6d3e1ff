// Programs that read files and print some or all of what they hold.
import type { ShellWord } from "../../model/types.js";
import { anyWord, concatenate, hasUnknownPiece, known } from "../../model/words.js";
import { parseOptions } from "../options.js";
import type { CommandRecord, Invocation, ProgramEffect } from "../types.js";
import { awk } from "./awk.js";
import {
  afterFirst,
  hiddenOption,
  possibleWrites,
  reading,
  valuesAfter,
  writing,
  writingOutput,
} from "./effects.js";
import { DIGITS, type Family, helpersIn, insertsArguments } from "./family.js";

export const FILTERS: Family = {
  head: () => harmlessFilter("n|lines= c|bytes= q|quiet|silent v|verbose"),
  tail: () => harmlessFilter("n|lines= c|bytes= b= f follow? F q|quiet s|sleep-interval= pid="),
  nl: () =>
    harmlessFilter(`b|body-numbering= d|section-delimiter= f|footer-numbering= h|header-numbering=
      i|line-increment= l= n|number-format= s|number-separator= v|starting-line-number=
      w|number-width=`),
  cut: () => ({
    ...harmlessFilter("b|bytes= c|characters= d|delimiter= f|fields= output-delimiter="),
    actions: ({ options, value }) => {
      const keepsNames =
        options.length === 2 && value("-d")?.text === "=" && value("-f")?.text === "1";
      return keepsNames ? [{ kind: "prints-names" }] : [];
    },
  }),
  tac: () => harmlessFilter("s|separator="),
  paste: () => harmlessFilter("d|delimiters= s|serial"),
  join: () => harmlessFilter("a= e= j= o= t= v= 1= 2="),
  column: () => harmlessFilter("s|separator= c|output-width= o|output-separator= t|table"),
  "fold fmt": () => harmlessFilter("w|width="),
  "expand unexpand": () => harmlessFilter("t|tabs="),
  od: () => harmlessFilter("A|address-radix= j|skip-bytes= N|read-bytes= t|format="),
  "hexdump|hd": () => harmlessFilter("e|format= f|format-file=< n|length= s|skip="),
  strings: () => ({
    ...harmlessFilter("n|bytes= t|radix= e|encoding= T|target= s|output-separator="),
    // `@file` stands for the arguments in that file, which then show up in error messages.
    effects: ({ operands }) => reading(operands.map((word) => valuesAfter("@", [word])[0] ?? word)),
  }),
  "rev comm cmp": () => harmlessFilter(),
  // Each of these can start a pager or another helper.
  "less more most bat|batcat zcat|gzcat bzcat xzcat zstdcat zless pr sdiff diff3 colordiff":
    () => ({
      effects: (call) => reading(call.operands),
    }),
  "pbcopy wl-copy xclip xsel": () => ({ effects: (call) => reading(call.operands) }),
  diff: () => ({
    options: `u c U= C= unified? context? r|recursive q|brief s|report-identical-files N|new-file
      a|text b|ignore-space-change w|ignore-all-space B|ignore-blank-lines i|ignore-case p
      y|side-by-side W|width= x|exclude= I|ignore-matching-lines= label= color? strip-trailing-cr
      suppress-common-lines !F|show-function-line= !X|exclude-from=< !S|starting-file= !D|ifdef= ${DIGITS} !from-file= !to-file=`,
    effects: (call) => {
      const files = [...call.operands, ...call.values("--from-file", "--to-file")];
      if (call.has("--brief")) return [];
      // Even without -r, it compares the files that lie directly in a folder.
      return reading(files, call.has("--recursive") ? { recursive: true } : { covers: "some" });
    },
    readOnly: true,
  }),
  sort,
  uniq: () =>
    inputThenOutput(`c|count d|repeated D u|unique i|ignore-case z|zero-terminated f|skip-fields=
      s|skip-chars= w|check-chars=`),
  xxd,
  "base64 base32": () => ({
    // On BSD, -i names the input. Taken as an operand, that file is read all the same.
    options: "d|D|decode i|ignore-garbage w|wrap= b|break= input= !o|output=",
    effects: (call) => [
      ...reading([...call.operands, ...call.values("--input")]),
      ...writingOutput(call.value("--output")),
      ...possibleWrites(call, []),
    ],
    readOnly: hasOneOperandAtMost,
  }),
  iconv: () => withOutputOption("f|from-code= t|to-code= o|output="),
  shuf: () => withOutputOption("n|head-count= i|input-range= o|output= random-source=<"),
  split: () => ({
    options:
      "a|suffix-length= b|bytes= C|line-bytes= l|lines= n|number= t|separator= p= additional-suffix= filter=",
    runs: helpersIn("--filter"),
    effects: ({ operands: [input, prefix = known("x")] }) => [
      ...reading(input),
      ...writing(concatenate([prefix, anyWord("")]), { isImplied: true }),
    ],
  }),
  "dos2unix unix2dos": () => ({ effects: (call) => writing(call.operands, { how: "edit" }) }),
  "awk|gawk|mawk|nawk": awk,
  jq,
  yq: () => ({
    options: "i|inplace|in-place o|output-format= p|input-format= I|indent= from-file=",
    actions: insertsArguments,
    effects: (call) => {
      const hasSubcommand = /^(e|eval|ea|eval-all)$/.test(call.operands[0]?.text ?? "");
      const operands = call.operands.slice(hasSubcommand ? 1 : 0);
      // A single operand may be the file, since the expression is optional.
      const files = operands.length > 1 ? operands.slice(1) : operands;
      if (call.has("--inplace")) return writing(files, { how: "edit" });
      return [...reading(files), ...possibleWrites(call, files)];
    },
  }),
};

/** A program that prints its operands, and has no way to write a file or to run anything. */
function harmlessFilter(options?: string): CommandRecord {
  return { options, effects: (call) => reading(call.operands), readOnly: "always" };
}

function hasOneOperandAtMost({ operands }: Invocation): boolean {
  return operands.length <= 1 && !operands[0]?.splits;
}

/** Where options must come first, even one that follows the input is the name of the output. */
function hasNoOutputOperand(call: Invocation): boolean {
  const [input] = call.operands;
  return hasOneOperandAtMost(call) && (!input || input === call.args.at(-1));
}

/** A run-time value that splits may hold the output as well as the input. */
function secondWordOf(word: ShellWord | undefined): ShellWord[] {
  return word?.splits && hasUnknownPiece(word) ? [word] : [];
}

/** A program whose second operand is the file that it writes. */
function inputThenOutput(options: string): CommandRecord {
  return {
    options,
    effects: ({ operands: [input, output] }) => [
      ...reading(input),
      ...writingOutput(output),
      ...writing(secondWordOf(input), { doubt: "option", isImplied: true }),
    ],
    readOnly: hasNoOutputOperand,
  };
}

function xxd(): CommandRecord {
  return {
    ...inputThenOutput("a b e i|-include p|-ps|-plain u c|-cols= g= l|-len= s|-seek= !r|-revert"),
    // xxd ignores the other letters of a word such as `-ac`, so the next word is then a file.
    readOnly: (call) =>
      hasNoOutputOperand(call) &&
      !call.args.some(({ text }) => /^-(?!(ps|plain|include|cols|len|seek)$)\D\D/.test(text)),
  };
}

function withOutputOption(options: string): CommandRecord {
  return {
    options,
    effects: (call) => [
      ...reading(call.operands),
      ...writingOutput(call.value("--output")),
      ...possibleOutput(call),
    ],
  };
}

function sort(): CommandRecord {
  return {
    options: `b|ignore-leading-blanks d|dictionary-order f|ignore-case g|general-numeric-sort i
      h|human-numeric-sort M|month-sort n|numeric-sort R|random-sort r|reverse V|version-sort c C
      check? m|merge s|stable u|unique z|zero-terminated k|key= t|field-separator= S|buffer-size=
      parallel= sort= batch-size= !random-source=< !o|output= !T|temporary-directory= !compress-program= !files0-from=`,
    runs: helpersIn("--compress-program"),
    effects: (call) => [
      ...reading([...call.operands, ...call.values("--files0-from")]),
      ...writingOutput(call.value("--output")),
      ...possibleOutput(call),
    ],
    readOnly: true,
  };
}

/** The write that happens if a run-time word turns out to be `-o`. */
function possibleOutput(call: Invocation): ProgramEffect[] {
  const option = hiddenOption(call);
  if (!option || (!option.splits && call.operands.length < 2)) return [];
  const next = call.args[call.args.indexOf(option) + 1];
  const files = next && call.operands.includes(next) ? [next] : [];
  return writing([anyWord(option.text), ...files], { doubt: "option" });
}

function jq(): CommandRecord {
  const options = `r|raw-output c|compact-output n|null-input s|slurp e|exit-status R|raw-input
    f|from-file L= indent= arg= argjson= slurpfile= rawfile= args jsonargs`;
  const takesVariableName = (option: ShellWord | undefined): boolean =>
    /^--(arg|argjson|slurpfile|rawfile)$/.test(option?.text ?? "");
  return {
    options,
    // Four options take a variable's name and then its value.
    parse: (args) => {
      const withoutNames = args.filter((_, index) => !takesVariableName(args[index - 1]));
      return parseOptions(withoutNames, options);
    },
    actions: insertsArguments,
    effects: (call) => {
      const files = call.has("--from-file") ? call.operands : afterFirst(call.operands);
      return reading([...files, ...call.values("--slurpfile", "--rawfile")]);
    },
    readOnly: "always",
  };
}
