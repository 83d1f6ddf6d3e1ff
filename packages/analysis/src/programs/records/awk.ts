import type { ShellWord } from "../../model/types.js";
import { anyWord, hasUnknownPiece, known } from "../../model/words.js";
import type { CommandRecord, Invocation, NestedCommand, ProgramEffect } from "../types.js";
import { afterFirst, possibleWrites, reading, writing } from "./effects.js";

/** A pipe, and not the operator `||`. */
const PIPE = /(?<!\|)\|(?!\|)/;

/** As in `print > name` and `print >> (name ".txt")`. Within parentheses, `>` is a comparison. */
const PRINTS_TO_VARIABLE = /\bprintf?\b(?:[^;{}()\n>]|\([^()\n]{0,100}\)){0,200}>>? *[A-Za-z_$(]/;

export function awk(): CommandRecord {
  return {
    options: "F|field-separator= v|assign= !f|file= !e|source= !i|include= !l|load= !E|exec= !W=",
    optionsComeFirst: true,
    runs: (call) => {
      const program = programOf(call);
      const nested: NestedCommand[] = [];
      if (program.includes("system")) nested.push({ script: known(program), language: "awk" });
      // As in `print | "…"` and `"…" | getline`.
      const beforeCommand = /\|&? *|(?="[^"\n]{1,500}" *\| *getline)/;
      const strings = PIPE.test(program) ? stringsAfter(beforeCommand, program) : [];
      if (strings.length > 0) nested.push({ suspects: strings });
      return nested;
    },
    effects: awkEffects,
    readOnly: ({ operands: [program, ...files] }) => {
      // gawk opens a network connection for a file under /inet, which a run-time word may be.
      const isFile = (word: ShellWord): boolean =>
        !word.text.startsWith("/inet") && !hasUnknownPiece(word);
      return program?.known === true && isHarmless(program.text) && files.every(isFile);
    },
  };
}

function hasProgramOption(call: Invocation): boolean {
  return call.has("--file", "--source", "--exec");
}

function programOf(call: Invocation): string {
  const parts = hasProgramOption(call) ? call.values("--source") : call.operands.slice(0, 1);
  return parts.map(({ text }) => text).join("\n");
}

/**
 * Strings and regular expressions are not told apart from code, since awks disagree on where they
 * end. Output can only be redirected after a `print`, so a `>` before the first one is a comparison.
 */
function isHarmless(program: string): boolean {
  if (/system|getline|ARGV|SYMTAB|extension|@|\\\r?\n/.test(program)) return false;
  const start = program.indexOf("print");
  const output = start === -1 ? "" : program.slice(start);
  return !/>(?!=)/.test(output) && !PIPE.test(output);
}

function withoutStrings(program: string): string {
  return program.replace(/"(?:[^"\\\n]|\\.){0,500}"/g, '""');
}

/** The string literals that come straight after a pattern. */
function stringsAfter(pattern: RegExp, program: string): ShellWord[] {
  const literal = new RegExp(`(?:${pattern.source})"([^"\\n]{1,500})"`, "g");
  return [...program.matchAll(literal)].map(([, text = ""]) => known(text));
}

function awkEffects(call: Invocation): ProgramEffect[] {
  const program = programOf(call);
  const operands = hasProgramOption(call) ? call.operands : afterFirst(call.operands);
  const files = operands.filter(({ text }) => !/^[A-Za-z_]\w*=/.test(text));
  const isInPlace = call.values("--include").some(({ text }) => text.startsWith("inplace"));
  return [
    ...(isInPlace ? writing(files, { how: "edit" }) : reading(files)),
    ...possibleWrites(call, files),
    ...reading([
      ...call.values("--file", "--exec"),
      ...stringsAfter(/getline[ \w]{0,50}< */, program),
    ]),
    ...writing(stringsAfter(/\bprintf?\b[^;{}\n]{0,200}?> */, program)),
    ...(PRINTS_TO_VARIABLE.test(withoutStrings(program)) ? writing(anyWord("awk's output")) : []),
  ];
}
