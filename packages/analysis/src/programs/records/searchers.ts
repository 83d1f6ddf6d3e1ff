// Programs that look for a pattern in files.
import type { ShellWord } from "../../model/types.js";
import { concatenate } from "../../model/words.js";
import type { CommandRecord, Invocation, ProgramEffect } from "../types.js";
import { afterFirst, type Details, orHere, reading } from "./effects.js";
import { DIGITS, type Family, helpersIn } from "./family.js";

const COMMON = `e|regexp= f|file= A|after-context= B|before-context= m|max-count= i|ignore-case
  v|invert-match w|word-regexp x|line-regexp F|fixed-strings n|line-number H|with-filename
  o|only-matching c|count l|files-with-matches q|quiet a|text b|byte-offset line-buffered`;

export const SEARCHERS: Family = {
  "grep egrep fgrep": () => ({ ...grep(), readOnly: "always" }),
  "zgrep zegrep": grep,
  rg,
  "ag ack": () => ({
    options: "A= B= C= G= m= g= l|files-with-matches c|count ignore= ignore-dir=",
    effects: (call) => (call.has("-g") ? [] : searchEffects(call, true, [])),
  }),
};

function grep(): CommandRecord {
  return {
    options: `${COMMON} C|context= r|recursive R|dereference-recursive L|files-without-match
      E|extended-regexp P|perl-regexp d|directories= D|devices= include= exclude= exclude-dir=
      exclude-from=< label= U|binary binary-files= group-separator= color|colour? ${DIGITS}`,
    implies: { "-R": "--recursive" },
    effects: (call) => {
      const isRecursive = call.has("-r", "-R") || call.value("-d")?.text === "recurse";
      const excluded = call.values("--exclude").map((glob) => concatenate(["!", glob]));
      return searchEffects(call, isRecursive, [...call.values("--include"), ...excluded]);
    },
  };
}

function rg(): CommandRecord {
  return {
    options: `${COMMON} C|context= g|glob= iglob= t|type= T|type-not= type-add= type-list
      d|max-depth|maxdepth= M|max-columns= max-columns-preview max-filesize= r|replace= j|threads=
      E|encoding= engine= color= colors= sort= sortr= sort-files context-separator= path-separator=
      ignore-file=< files files-without-match count-matches S|smart-case s|case-sensitive P|pcre2
      U|multiline multiline-dotall N|no-line-number I|no-filename L|follow .|hidden no-hidden
      u|unrestricted no-ignore no-ignore-vcs no-ignore-parent no-ignore-dot no-ignore-global heading
      no-heading column vimgrep json stats trim passthru p|pretty 0|null null-data crlf binary
      no-messages no-config one-file-system glob-case-insensitive V|version h|help !pre= !pre-glob=
      !hostname-bin= !z|search-zip`,
    runs: helpersIn("--pre", "--hostname-bin"),
    effects: (call) => {
      if (call.has("--files", "--type-list", "--version", "--help")) return [];
      const searchesStdin = call.stdin.kind !== "terminal" && filesOf(call).length === 0;
      const globs = call.has("--type", "--iglob") ? [] : call.values("--glob");
      return searchEffects(call, !searchesStdin, globs);
    },
    readOnly: true,
  };
}

function filesOf(call: Invocation): ShellWord[] {
  return call.has("--regexp", "--file") ? call.operands : afterFirst(call.operands);
}

function searchEffects(
  call: Invocation,
  isRecursive: boolean,
  globs: ShellWord[],
): ProgramEffect[] {
  const patterns = reading(call.values("--file"));
  if (printsNoLines(call)) return patterns;
  if (!isRecursive) return [...patterns, ...reading(filesOf(call), { how: "search" })];

  const details: Details = {
    how: "search",
    recursive: true,
    covers: "some",
    names: namesOf(globs),
    excludedNames: call.isUncertain ? undefined : excludedNamesOf(globs),
  };
  return [...patterns, ...reading(orHere(filesOf(call)), details)];
}

function printsNoLines(call: Invocation): boolean {
  // ripgrep lets a later option undo these.
  if (call.has("--json") || call.isUncertain || call.hasUnlistedOption) return false;
  return call.has("-l", "-q", "-c", "--files-without-match", "--count-matches");
}

/** The names that a search leaves out, if no other glob could let them back in. */
function excludedNamesOf(globs: ShellWord[]): string[] | undefined {
  if (globs.length === 0 || !globs.every(({ text }) => text.startsWith("!"))) return undefined;
  const names = globs
    .filter(({ known }) => known)
    .map(({ text }) => text.replace(/^!(\*\*\/)?/, ""));
  return names.filter((name) => /^[\w.*-]+$/.test(name));
}

/** The names that a search is limited to, if each glob that lets files in is a plain name. */
function namesOf(globs: ShellWord[]): string[] | undefined {
  const included = globs.filter(({ text }) => !text.startsWith("!"));
  const names = included.map(({ text }) => text.replace(/^\*\*\//, ""));
  const arePlain = included.every((glob) => glob.known) && !names.some((name) => /[/{]/.test(name));
  return arePlain && names.length > 0 ? names : undefined;
}
