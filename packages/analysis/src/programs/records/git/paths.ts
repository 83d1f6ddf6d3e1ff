// The ways in which git's arguments name files.
import type { ShellWord } from "../../../model/types.js";
import {
  anyWords,
  concatenate,
  folderWord,
  globPieces,
  isLiteral,
  literal,
  piecesOf,
  withoutStart,
  wordFrom,
} from "../../../model/words.js";
import type { CommandRecord, Invocation } from "../../types.js";

export type Subcommands = Record<string, CommandRecord>;

export const PATHSPEC_FILE = "pathspec-from-file= pathspec-file-nul";

export function isWholeTree({ text }: ShellWord): boolean {
  return [".", "./", ":/", "*"].includes(text);
}

export function repositoryRoot(): ShellWord {
  return folderWord("repository", "the repository");
}

const EXCLUSION = /^:\/?([!^]|\([^)]*exclude[^)]*\))/;

/** The patterns of the pathspecs that leave files out, as `':!.env'` does. */
export function excludedPathspecs(words: ShellWord[]): string[] {
  const exclusions = words.filter(({ text }) => EXCLUSION.test(text));
  return exclusions.map(({ text }) => text.replace(EXCLUSION, ""));
}

/** The files that pathspecs stand for. git expands a quoted glob itself, and at any depth. */
export function pathspecs(words: ShellWord[]): ShellWord[] {
  return words.flatMap((word) => {
    if (!word.known) return [word];
    if (EXCLUSION.test(word.text)) return [];
    const top = /^:(\/|\(top\))/.exec(word.text)?.[0];
    if (top)
      return [concatenate([repositoryRoot(), "/", withWildcards(withoutStart(word, top.length))])];
    return [word.text.startsWith(":") ? anyWords(word.text) : withWildcards(word)];
  });
}

/** In a pathspec, a star also matches slashes, so `*.ts` becomes a glob for any depth. */
function withWildcards(word: ShellWord): ShellWord {
  const pieces = globPieces(word.text).flatMap((piece, index, all) => {
    if (piece.kind !== "glob") return [piece];
    const wildcard = { ...piece, matchesHidden: true };
    const startsName = /(^|\/)$/.test(all[index - 1]?.text ?? "");
    const isFirstStar = index === 1 && piece.text === "*" && startsName;
    if (!isFirstStar || all[2]?.text === "") return [wildcard];
    return [{ ...wildcard, text: "**" }, literal("/"), wildcard];
  });
  return wordFrom(pieces);
}

/** The pathspecs of a command that can also read them from a file. */
export function pathspecsOf(call: Invocation, words = call.operands): ShellWord[] {
  const list = call.value("--pathspec-from-file");
  return list ? [anyWords(`the paths in ${list.text}`)] : pathspecs(words);
}

/** The operands before and after `--`. Without one, `paths` is undefined. */
export function splitAtDashes({ args, operands }: Pick<Invocation, "args" | "operands">): {
  before: ShellWord[];
  paths?: ShellWord[];
} {
  const dashes = args.findIndex((word) => word.known && word.text === "--");
  if (dashes === -1) return { before: operands };
  const paths = args.slice(dashes + 1);
  return { before: operands.slice(0, Math.max(0, operands.length - paths.length)), paths };
}

/** The file in `HEAD:path` or `:2:path`, which starts at the repository's root unless it has `./`. */
export function fileInRevision(word: ShellWord): ShellWord | undefined {
  const pieces = piecesOf(word);
  const index = pieces.findIndex((piece) => isLiteral(piece) && piece.text.includes(":"));
  const text = pieces[index]?.text;
  if (text === undefined || /^:[/(!^]/.test(word.text)) return undefined;
  // A date in the revision, as in `main@{10:30}`, may hold a colon of its own.
  const start = text.replace(/@\{[^}]{0,100}\}/g, "@").replace(/^(:\d:|[^:]*:)/, "");
  const path = wordFrom([literal(start), ...pieces.slice(index + 1)]);
  if (path.text === "") return undefined;
  return /^\.\.?\//.test(path.text) ? path : concatenate([repositoryRoot(), "/", path]);
}
