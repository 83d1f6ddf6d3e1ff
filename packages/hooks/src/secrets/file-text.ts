// Finds the text that a command line puts into a file. It needs no parser, so every hook has it.
import { replaceSpans, type Span } from "./spans.js";
import { SHORTEST_SECRET } from "./values.js";

/** What stands in the place of such a text. */
export const LEFT_OUT = "[text]";

const HEREDOC = /(?<!<)<<-?[ \t]{0,9}[\\"']{0,5}([A-Za-z_][\w.-]{0,99})/g;

/** A redirection of stdout to a file, or a program that stores its input. */
const STORES =
  /(?<![2&=-])>(?!&|\s*\/dev\/(?:null|std))|\b(?:tee|sponge|dd|Set-Content|Out-File)\b/;
const SCRIPT_WRITES = /(?:write\w{0,20}|\bdump)\(/i;

/** The words that `echo` or `printf` print, or a here-string, where the same pipeline stores them. */
const PRINTED =
  /(?:\b(?:echo|printf)(?: -[neE]{1,3})? |<<< ?)((?:"[^"]{0,8000}"|'[^']{0,8000}'|[^\n"'|;&<>]){1,2000}?)(?= ?(?:[|;&>\n]|$))/g;

const PATCH_START = "*** Begin Patch";
const PATCH_END = "*** End Patch";
const PATCH_ACTION = /\*\*\* (?:Add|Update|Delete) File: /;
const PATCH_HEADER = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm;

/** The line with its patch replaced by the patch's paths, and other text for files by `[text]`. */
export function withoutFileText(line: string): string {
  const patch = patchIn(line);
  const rest = patch === undefined ? line : line.replace(patch, () => pathsOfPatch(patch));
  return replaceSpans(rest, [...storedHeredocs(rest), ...storedWords(rest)], LEFT_OUT);
}

export function pathsOfPatch(patch: string): string {
  return [...patch.matchAll(PATCH_HEADER)].map(([, path = ""]) => path.trim()).join(", ");
}

/** A patch that comes through the shell, as a heredoc or an argument. */
export function patchIn(line: string): string | undefined {
  const start = line.indexOf(PATCH_START);
  if (start === -1) return undefined;
  // The patch's own content may mention the end marker, so only the last one counts.
  const end = line.lastIndexOf(PATCH_END);
  const patch = line.slice(start, end > start ? end + PATCH_END.length : undefined);
  // A command that only mentions the start marker, such as a search for it, has no patch.
  return PATCH_ACTION.test(patch) ? patch : undefined;
}

function* storedWords(line: string): Generator<Span> {
  for (const { 0: match, 1: words = "", index } of line.matchAll(PRINTED)) {
    const end = index + match.length;
    const [restOfPipeline = ""] = line.slice(end, end + 200).split(/[\n;]|&&|\|\|/, 1);
    const isStored = match.startsWith("<<<") || STORES.test(restOfPipeline);
    if (isStored && words.length >= SHORTEST_SECRET) {
      yield { start: end - words.length, end, isSure: true };
    }
  }
}

function* storedHeredocs(line: string): Generator<Span> {
  let position = 0;
  for (const { 1: delimiter = "", index } of line.matchAll(HEREDOC)) {
    if (index < position) continue;
    const start = line.indexOf("\n", index) + 1;
    if (start === 0) return;
    const opening = line.slice(line.lastIndexOf("\n", index) + 1, start);
    const end = endOfHeredoc(line, start, delimiter);
    const body = line.slice(start, end);
    const holdsHeredoc = body.includes("<<");
    const isStored = STORES.test(opening) || SCRIPT_WRITES.test(body) || holdsHeredoc;
    if (isStored && end > start) yield { start, end, isSure: true };
    position = end;
  }
}

/** Inside `bash -lc '…'`, a quote follows the last delimiter. */
function endOfHeredoc(line: string, start: number, delimiter: string): number {
  const closing = new RegExp(`\\n\\t*${delimiter.replaceAll(".", "\\.")}["'\`]?(?:\\r?\\n|$)`, "g");
  closing.lastIndex = start - 1;
  return closing.exec(line)?.index ?? line.length;
}
