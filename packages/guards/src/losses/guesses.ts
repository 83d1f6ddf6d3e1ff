// What a call may destroy, though its effects do not say so for sure. A guess is saved if it is
// small, and is never a reason to deny.
import { diskOf } from "@codex-kit/analysis/internal";
import type { Analysis, Command, FileEffect, NamedFile } from "@codex-kit/hooks/files";
import { attempt, isInside, paths } from "@codex-kit/protocol/internal";
import { remembered } from "../remembered.js";
import { contentOf, entryAt } from "./entry.js";
import { deletionOf, type Selection, unnamedSelectionOf } from "./selections.js";

/** With one of these, a program that has no record most likely replaces what it is given. */
const REPLACING_OPTIONS = [
  ...["--overwrite", "--force", "--in-place", "--inplace", "--write", "--fix", "--replace"],
  ...["--clear", "--clean", "--delete", "--purge", "--emptyOutDir", "-y"],
];
const OUTPUT_OPTIONS = ["-o", "-out", "--out", "--output", "--output-file", "--outfile"];

/** What separates the words of a shell line, and the strings of a script, from each other. */
const SEPARATORS = /[\s'"`()<>|&;,=]+/;
/** As in `> "$LOG"`, which names one file that the user has chosen for the purpose. */
const ENVIRONMENT_VARIABLE = /^\$\{?[A-Z][A-Z\d_]*\}?$/;
const CHANGES_ROWS = /\b(update|delete|drop|alter|replace|restore)\s|\.sql\b/i;
const DATABASE_FILE = /\.(db|sqlite3?|duckdb)$/;
const MAX_NAMES = 1000;
const MAX_FOLDERS = 5;
const MAX_LIST_BYTES = 100_000;

export function guessesOf(call: Analysis, effects: FileEffect[]): Selection[] {
  const guesses = [
    ...cluesToDeletion(call, effects).map(deletionOf),
    ...changedDatabases(call).map(overwriteOf),
    ...effects.flatMap((effect) => overwriteBy(call, effect) ?? []),
    ...call.mentions.flatMap((mention) => replacementOf(mention) ?? []),
    ...foldersOfGenerators(call).map((folder) => someIn(folder, "uncommitted")),
  ];
  return guesses.filter(({ path }) => isOwnPlace(call, path));
}

function isUnnamedDeletion({ kind, how, path }: FileEffect): boolean {
  return kind === "delete" && how !== "move" && path === undefined;
}

/**
 * The paths from which a deletion may pick its files: those that stand anywhere in the line, as in
 * `grep -l old -r data | xargs rm`, and those in a list that it reads.
 */
function cluesToDeletion(call: Analysis, effects: FileEffect[]): string[] {
  if (!effects.some(isUnnamedDeletion)) return [];
  const listed = effects.flatMap((effect) => (effect.kind === "read" ? linesOf(effect) : []));
  const clues = existingAmong(call, [...namesInLine(call), ...listed]);
  // Of a whole project, the uncommitted files are saved in any case.
  return clues.filter((path) => !call.roots.some((root) => isInside(root, path)));
}

/** The database files in a line that changes rows, whether a client or a script runs the SQL. */
function changedDatabases(call: Analysis): string[] {
  if (!CHANGES_ROWS.test(call.line) || call.commands.every(({ isReadOnly }) => isReadOnly))
    return [];
  const names = namesInLine(call).filter((name) => DATABASE_FILE.test(name));
  // The latest changes may lie only in the write-ahead log.
  return existingAmong(call, [...names, ...names.map((name) => `${name}-wal`)]);
}

function namesInLine({ line }: Analysis): string[] {
  const words = line.split(SEPARATORS).map((word) => word.replace(/^\$\{?HOME\}?/, "~"));
  return words.map((word) => {
    const firstDynamic = word.search(/[*?[{$]/);
    return firstDynamic === -1 ? word : word.slice(0, word.lastIndexOf("/", firstDynamic) + 1);
  });
}

/** What these names lead to, from any folder in which the line works. */
function existingAmong(call: Analysis, names: string[]): string[] {
  const folders = new Set([call.cwd, ...call.commands.flatMap(({ folders }) => folders[0] ?? [])]);
  const distinct = [...new Set(names)].filter((name) => name !== "").slice(0, MAX_NAMES);
  const expanded = distinct.map((name) => name.replace(/^~(?=\/)/, () => call.home));
  const candidates = [...folders].slice(0, MAX_FOLDERS).flatMap((folder) => {
    return expanded.map((name) => paths.resolve(folder, name));
  });
  const found = candidates.filter((path) => attempt(() => entryAt(path)));
  return found.map((path) => diskOf(call).realPath(path));
}

function linesOf({ path, realPath = path }: FileEffect): string[] {
  const entry = realPath === undefined ? undefined : attempt(() => entryAt(realPath));
  if (entry?.kind !== "file" || entry.size > MAX_LIST_BYTES) return [];
  const text = attempt(() => contentOf(entry).toString()) ?? "";
  return text.split(/\r?\n|\0/);
}

/** For a write to files that are picked at run time, as by a formatter, `tar -x` or `xargs sed -i`. */
function overwriteBy(call: Analysis, effect: FileEffect): Selection | undefined {
  const { kind, how, covers, isListed, isFound, glob, doubt, command } = effect;
  if (kind !== "write" || isListed || doubt === "option") return undefined;
  // Unless its record speaks of an edit, git leaves uncommitted work alone or keeps it.
  const isByGit = covers === "some" && command?.canonicalName === "git";
  const isPlain = (how === undefined || how === "move") && !isByGit;
  if (how !== "edit" && !isPlain) return undefined;

  const path = effect.realPath ?? effect.path;
  if (path === undefined) {
    if (how !== "edit" && ENVIRONMENT_VARIABLE.test(effect.word)) return undefined;
    return { ...unnamedSelectionOf(call, effect), fate: "overwritten" };
  }
  // A copy, and a search by name, already say which files they reach.
  const isCopy = command?.effects.some((one) => one.path === effect.path && one.source);
  if (covers !== "some" || isCopy || (isFound && glob !== undefined)) return undefined;
  // A formatter passes over ignored files, but an archive may hold a copy of the local database.
  return someIn(path, how === "edit" ? "uncommitted" : "unsaved");
}

/** For an argument of a program with no record, as in `create-app . --overwrite`. */
function replacementOf(mention: NamedFile): Selection | undefined {
  const { command, argument, path, realPath = path } = mention;
  if (!command || !argument || realPath === undefined) return undefined;
  if (!replacedArgumentsOf(command).has(argument)) return undefined;
  const entry = attempt(() => entryAt(realPath));
  return entry?.kind === "folder" ? someIn(realPath, "unsaved") : entry && overwriteOf(realPath);
}

/** A generator writes files that it is not given, as in `ui add button --overwrite`. */
function foldersOfGenerators(call: Analysis): string[] {
  const commands = [...new Set(call.mentions.flatMap(({ command }) => command ?? []))];
  const generators = commands.filter(({ args }) => args.some(({ text }) => text === "--overwrite"));
  return generators.map(({ folders }) => diskOf(call).realPath(folders[0] ?? call.cwd));
}

const replacedArgumentsOf = /*@__PURE__*/ remembered(({ args }: Command) => {
  const texts = args.map(({ text }) => text);
  if (texts.some((text) => REPLACING_OPTIONS.includes(text))) return new Set(args);
  return new Set(args.filter((_, index) => OUTPUT_OPTIONS.includes(texts[index - 1] ?? "")));
});

function overwriteOf(path: string): Selection {
  return { path, fate: "overwritten", isDeep: false };
}

function someIn(path: string, among: Selection["among"]): Selection {
  return { path, fate: "overwritten", isDeep: true, pickedAtRunTime: "here", among };
}

/** Whether a path lies in the project or the home. A whole home is too much to guess at. */
function isOwnPlace({ roots, home }: Analysis, path: string): boolean {
  return !isInside(home, path) && [...roots, home].some((folder) => isInside(path, folder));
}
