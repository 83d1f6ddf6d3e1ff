// Programs that print a path or a name, so that `rm -r "$(realpath .)"` is judged as `rm -r .` is.
import type { FolderPiece, Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import {
  concatenate,
  folderWord,
  isLiteral,
  isWorkedOut,
  known,
  literal,
  piecesOf,
  wordFrom,
} from "../../model/words.js";
import type { Invocation } from "../types.js";
import type { Family } from "./family.js";

/** How many uses of `dirname` and its like one path may hold, also by way of variables. */
const MAX_STEPS = 32;

export const PATH_PRINTERS: Family = {
  pwd: () => ({ options: "L P", prints: pwd, readOnly: "always" }),
  basename: () => ({ options: "a|multiple s|suffix=", prints: basename, readOnly: "always" }),
  dirname: () => ({ prints: dirname, readOnly: "always" }),
  realpath: () => ({
    options: `e|canonicalize-existing m|canonicalize-missing L|logical P|physical q|quiet
      s|strip|no-symlinks relative-to= relative-base= z|zero`,
    prints: (call) => {
      if (call.has("--relative-to", "--relative-base", "--zero")) return undefined;
      return call.has("--no-symlinks")
        ? linesFor(call, withCurrentFolder)
        : linesFor(call, realPath);
    },
    readOnly: "always",
  }),
  readlink: () => ({
    options: "f|canonicalize e|canonicalize-existing m|canonicalize-missing n|no-newline q s v",
    prints: (call) => (call.has("-f", "-e", "-m") ? linesFor(call, realPath) : undefined),
    readOnly: "always",
  }),
  "whoami logname": () => ({ prints: userName, readOnly: "always" }),
  id: () => ({
    options: "u|user g|group G|groups n|name r|real",
    prints: (call) => {
      const asksForOwnName = call.has("--user") && call.has("--name") && !call.operands[0];
      return asksForOwnName ? userName() : someText("$(id)");
    },
    readOnly: "always",
  }),
  uuidgen: () => ({ effects: () => [], prints: () => someText("$(uuidgen)") }),
  mktemp: () => ({
    options: "d|directory u|dry-run q|quiet t p= tmpdir? suffix=",
    // The file is new, and its name is made up, so no rule can be about it.
    effects: () => [],
    prints: mktemp,
  }),
};

/** A line of which nothing is known, except that it is not empty. */
export function someText(text: string): ShellWord {
  return wordFrom([{ kind: "unknown", text }, literal("\n")]);
}

function userName(): ShellWord {
  return concatenate([folderWord("user", "$USER"), "\n"]);
}

function pwd(call: Invocation): ShellWord {
  const here = folderWord("current", "$PWD");
  return concatenate([(call.has("-P") && computed("real", here)) || here, "\n"]);
}

/** One line for each operand. Undefined if one of them is not known. */
function linesFor(
  call: Invocation,
  lineFor: (operand: ShellWord) => ShellWord | undefined,
): ShellWord | undefined {
  if (call.hasUnlistedOption || call.operands.length === 0) return undefined;
  const lines = call.operands.map(lineFor);
  if (!lines.every((line) => line !== undefined)) return undefined;
  return concatenate(lines.flatMap((line) => [line, "\n"]));
}

/** A path that files/ works out from another. Undefined if part of that comes at run time. */
function computed(folder: FolderPiece["folder"], path: ShellWord): ShellWord | undefined {
  if (!isWorkedOut(path) || stepsIn(path) >= MAX_STEPS) return undefined;
  // It is a copy, since files/ keeps each answer by its word.
  return wordFrom([{ kind: "folder", folder, text: path.text, of: { ...path } }]);
}

function stepsIn(path: ShellWord): number {
  const steps = piecesOf(path).map((piece) =>
    "of" in piece && piece.of ? 1 + stepsIn(piece.of) : 0,
  );
  return steps.reduce((sum, count) => sum + count, 0);
}

/** A glob, or a path that is partly unknown, still names the same files as it did. */
function realPath(path: ShellWord): ShellWord | undefined {
  return computed("real", path) ?? withCurrentFolder(path);
}

function withCurrentFolder(path: ShellWord): ShellWord {
  const [first] = piecesOf(path);
  const isRelative = first?.kind === "glob" || (first?.kind === "literal" && first.text[0] !== "/");
  return isRelative ? concatenate([folderWord("current", "$PWD"), "/", path]) : path;
}

/** Cuts a path at its last slash, if the line spells out the name that follows that. */
function splitAtLastName(path: ShellWord): { folder: ShellWord; name: string } | undefined {
  const pieces = piecesOf(path);
  const last = pieces.at(-1);
  if (!last || !isLiteral(last)) return undefined;
  const names = last.text.split("/");
  const index = names.findLastIndex((name) => name !== "");
  if (index === -1 || (index === 0 && !path.known)) return undefined;
  const name = names[index] as string;
  if (index === 0) return { folder: known("."), name };
  const folder = wordFrom([...pieces.slice(0, -1), literal(names.slice(0, index).join("/"))]);
  return { folder: folder.text === "" ? known("/") : folder, name };
}

function dirname(call: Invocation): ShellWord | undefined {
  return linesFor(call, (path) => splitAtLastName(path)?.folder ?? computed("parent", path));
}

function basename(call: Invocation): ShellWord | undefined {
  const [path, suffix, extra] = call.operands;
  if (!path || extra || call.options.length > 0 || suffix?.known === false) return undefined;
  const name = splitAtLastName(path)?.name;
  if (name === undefined)
    return suffix ? undefined : linesFor(call, (one) => computed("name", one));
  const hasSuffix = suffix?.text && name !== suffix.text && name.endsWith(suffix.text);
  return known(`${hasSuffix ? name.slice(0, -suffix.text.length) : name}\n`);
}

function mktemp(call: Invocation): ShellWord | undefined {
  const [template = known("tmp.XXXXXXXXXX"), extra] = call.operands;
  if (extra || call.hasUnlistedOption) return undefined;

  const isInTemporaryFolder = call.operands.length === 0 || call.has("-t", "--tmpdir");
  let folder = call.value("-p", "--tmpdir");
  if (!folder && isInTemporaryFolder) {
    const chosen = call.assignments.findLast(({ name }) => name === "TMPDIR");
    folder = chosen?.value.text ? chosen.value : folderWord("temporary", "$TMPDIR");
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
