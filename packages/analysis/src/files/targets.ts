// Works out which files a word names.

import type { DirectoryChange, WorkingDirectory } from "../model/directory.js";
import type { FoundPiece, Piece } from "../model/pieces.js";
import type { NamedFile, Shell, ShellWord } from "../model/types.js";
import { foundPathsIn, literal, piecesOf, textOf } from "../model/words.js";
import type { Disk } from "./disk.js";
import { type Folders, type Places, WorkingFolders } from "./folders.js";
import { parseGlob } from "./glob.js";
import type { History } from "./history.js";
import { absolute, within, withSlashes } from "./paths.js";
import {
  absoluteGlob,
  folderOfContents,
  globOfPath,
  patternOf,
  spelling,
  splitAfterGlob,
} from "./patterns.js";
import { Wildcards } from "./wildcards.js";

/** No system takes a longer path. */
const MAX_PATH_LENGTH = 4096;

/** One file, or one set of files, that a word may name. */
export interface Target
  extends Pick<NamedFile, "path" | "glob" | "pathIfEmpty" | "emptyWord" | "covers"> {
  /** The absolute path with any `..` and final slash still in it, which matter after a link. */
  written?: string;
  /** It is a glob whose matches on disk have been listed, each as a target of its own. */
  isListed?: boolean;
  /** Its files are those that a program such as `find` comes upon, at any depth. */
  isFound?: boolean;
  /** Its glob goes down through folders, as `**` does. */
  isDeep?: boolean;
  /** Every file that its glob matches is meant, and not only some of them. */
  isPickedByName?: boolean;
  /** The word is known, but not the folder in which it is used. */
  lacksFolder?: boolean;
}

export class Targets {
  readonly folders: WorkingFolders;
  readonly #places: Places;
  readonly #disk: Disk;
  readonly #history: History;
  readonly #wildcards: Wildcards;

  constructor(places: Places, disk: Disk, history: History) {
    this.#places = places;
    this.#disk = disk;
    this.#history = history;
    this.#wildcards = new Wildcards(disk, history);
    this.folders = new WorkingFolders(places, disk, history, (word, folders) =>
      this.of(word, folders, places.shell),
    );
  }

  /** What a word may name when it is used in one of these folders. */
  of(word: ShellWord, folders: Folders, shell: Shell): Target[] {
    if (word.text.length > MAX_PATH_LENGTH) return [{ covers: "path" }];
    const pieces = piecesOf(word);
    const [first] = pieces;
    if (first?.kind === "found" && pieces.length === 1) return this.#foundIn(first, folders, shell);

    const targets: Target[] = [];
    for (const folder of folders) {
      const ifEmpty = this.#pathIfEmpty(pieces, folder, shell);
      for (const speltOut of this.#withFolders(pieces, folder)) {
        for (const target of this.#resolve(speltOut, folder, shell)) {
          if (ifEmpty !== undefined && !target.isFound) {
            target.pathIfEmpty = ifEmpty;
            target.emptyWord = word.text;
          }
          targets.push(target);
        }
      }
    }
    if (folders.length === 1) return targets;
    const distinct = new Map(
      targets.map((one) => [`${one.path} ${one.glob} ${one.pathIfEmpty}`, one]),
    );
    return [...distinct.values()];
  }

  /** What a word names after `cd "$OUT"`, if that variable is empty. */
  afterEmptyCd(
    word: ShellWord,
    directory: WorkingDirectory,
    shell: Shell,
  ): Pick<Target, "pathIfEmpty" | "emptyWord"> | undefined {
    const isChange = typeof directory === "object" && "to" in directory;
    // After a `cd` that has failed, the folder is as it was, whatever the variable holds.
    if (!isChange || directory.failedAt !== undefined) return undefined;
    const folder = this.#folderIfEmpty(directory, shell);
    if (folder === undefined) return undefined;
    const named = foundPathsIn(word)?.folders[0] ?? word;
    const pathIfEmpty = this.#pathWithoutVariables(piecesOf(named), folder, shell);
    return pathIfEmpty === undefined ? undefined : { pathIfEmpty, emptyWord: directory.to.text };
  }

  #folderIfEmpty(change: DirectoryChange, shell: Shell): string | undefined {
    const [folderBefore] = this.folders.at(change.from);
    const pieces = piecesOf(change.to);
    if (pieces.flatMap(ifUnset).length > 0) return this.#pathIfEmpty(pieces, folderBefore, shell);
    // A `cd` that is left with no word goes home, and one with an empty word stays where it is.
    return change.to.splits ? this.#places.home : folderBefore;
  }

  #foundIn(
    { folders: roots, isFiltered, names, isPickedByName }: FoundPiece,
    folders: Folders,
    shell: Shell,
  ): Target[] {
    const covers = isFiltered ? "some" : "contents";
    const starts = roots.flatMap((root) => this.of(root, folders, shell));
    return starts.flatMap((start) => {
      if (start.isListed) return [];
      return withNames({ ...start, covers, isFound: true, isPickedByName }, names);
    });
  }

  /** The pieces with each well-known folder spelt out, once for each place where it may be. */
  #withFolders(pieces: Piece[], folder: string | undefined): Piece[][] {
    const spell = (piece: Piece): Piece[] => {
      if (piece.kind !== "folder") return [piece];
      return this.folders
        .valuesOf(piece, folder)
        .map((path) =>
          path === undefined ? { kind: "unknown", text: piece.text } : literal(path),
        );
    };
    const [first = literal(""), ...rest] = pieces;
    const tail = rest.map((piece): Piece => {
      const [only, other] = spell(piece);
      return only && !other ? only : { kind: "unknown", text: piece.text };
    });
    return spell(first).map((head) => [head, ...tail]);
  }

  #pathIfEmpty(pieces: Piece[], folder: string | undefined, shell: Shell): string | undefined {
    return pieces.some(mayBeEmpty) ? this.#pathWithoutVariables(pieces, folder, shell) : undefined;
  }

  #pathWithoutVariables(
    pieces: Piece[],
    folder: string | undefined,
    shell: Shell,
  ): string | undefined {
    const [rest = []] = this.#withFolders(pieces.flatMap(ifUnset), folder);
    const named = folderOfContents(rest) ?? rest;
    if (textOf(rest) === "" || named.some(({ kind }) => kind !== "literal")) return undefined;
    return this.#plain(textOf(named), folder, shell).path;
  }

  #resolve(pieces: Piece[], folder: string | undefined, shell: Shell): Target[] {
    const has = (kind: Piece["kind"]): boolean => pieces.some((piece) => piece.kind === kind);
    if (has("unknown") || has("found")) return this.#partlyUnknown(pieces, folder, shell);
    if (has("glob")) return this.#matched(pieces, folder, shell);

    const target = this.#plain(spelling(pieces), folder, shell);
    if (pieces.some((piece) => piece.kind === "generated" && piece.glob)) {
      target.glob = this.#globOf(pieces, folder, shell);
    }
    return [target];
  }

  #plain(text: string, folder: string | undefined, shell: Shell): Target {
    const written = within(folder, withSlashes(text, shell, this.#places.cwd), shell);
    if (written === undefined) {
      return {
        glob: this.#globOf([literal(text)], folder, shell),
        covers: "path",
        lacksFolder: true,
      };
    }
    if (written.length > MAX_PATH_LENGTH) return { covers: "path" };
    return { path: absolute(written), written, covers: "path" };
  }

  #matched(pieces: Piece[], folder: string | undefined, shell: Shell): Target[] {
    const whole: Target = { glob: this.#globOf(pieces, folder, shell), covers: "path" };
    const wholeFolder = folderOfContents(pieces);
    if (wholeFolder) {
      const { path, written } = this.#plain(spelling(wholeFolder), folder, shell);
      Object.assign(whole, { path, written, covers: "contents" });
      whole.isDeep = pieces.filter(({ kind }) => kind === "glob").length > 1;
    }

    const matches = this.#matchesOnDisk(pieces, folder, shell);
    if (!matches) return [whole];
    const targets = matches.map((match) => this.#plain(match, folder, shell));
    if (targets.length > 0 && !wholeFolder) return targets;
    // Bash passes a glob that matches nothing as it is written.
    const written = whole.written ?? this.#plain(spelling(pieces), folder, shell).written;
    return [{ ...whole, written, isListed: true }, ...targets];
  }

  /** The paths that a word with wildcards becomes. Undefined if they cannot be listed. */
  #matchesOnDisk(pieces: Piece[], folder: string | undefined, shell: Shell): string[] | undefined {
    const parts = splitAfterGlob(pieces);
    if (!parts || !this.#disk.isFolder(this.#places.cwd)) return undefined;
    const glob = this.#globOf(parts.glob, folder, shell);
    const matches = glob.startsWith("**") ? undefined : this.#wildcards.expand(parseGlob(glob));
    if (!textOf(parts.glob).endsWith("/")) return matches?.map((path) => path + parts.added);
    const folders = matches?.filter((path) => this.#history.mayBeFolder(path));
    return folders?.map((path) => `${path}/${parts.added}`);
  }

  /** A value that comes at run time may hold slashes, so only its two ends say anything. */
  #partlyUnknown(pieces: Piece[], folder: string | undefined, shell: Shell): Target[] {
    const isUnknown = ({ kind }: Piece): boolean => kind === "unknown" || kind === "found";
    const head = pieces.slice(0, pieces.findIndex(isUnknown));
    const tail = pieces.slice(pieces.findLastIndex(isUnknown) + 1);
    const covers = folderOfContents(pieces) ? "contents" : "path";
    const start = withSlashes(textOf(head), shell, this.#places.cwd);
    const end = patternOf(tail, shell, this.#places.cwd, false);

    // `undefined` stands for a path of which nothing is known.
    const globs: (string | undefined)[] = [];
    if (end.split("/").includes("..")) {
      globs.push(undefined);
    } else if (start === "") {
      globs.push(/^\/*$/.test(end) ? undefined : `**/*${end}`.replace("**/*/", "**/"));
    } else if (start.endsWith("/")) {
      globs.push(`${this.#globOf(head, folder, shell).replace(/\/$/, "")}/**/*${end}`);
    } else {
      const name = this.#globOf([...head, { kind: "glob", text: "*" }], folder, shell);
      globs.push(name + end, `${name}/**/*${end}`);
    }
    // An unquoted value may also bring whole words of its own.
    const splits = pieces.some((piece) => piece.kind === "unknown" && piece.splits);
    if (splits && globs[0] !== undefined) globs.push(undefined);
    return globs.map((glob) => ({ glob, covers }));
  }

  #globOf(pieces: Piece[], folder: string | undefined, shell: Shell): string {
    return absoluteGlob(patternOf(pieces, shell, this.#places.cwd), folder, shell);
  }
}

/** What a piece comes to if its variable is not set. */
function ifUnset(piece: Piece): Piece[] {
  if (!mayBeEmpty(piece)) return [piece];
  return (piece.kind === "unknown" && piece.ifUnset) || [];
}

function mayBeEmpty(piece: Piece): boolean {
  return "mayBeUnset" in piece && piece.mayBeUnset === true;
}

/** Narrows a folder to the files in it, at any depth, that have one of these names. */
export function withNames(target: Target, names: string[] | undefined): Target[] {
  const folder = target.path === undefined ? target.glob : globOfPath(target.path);
  if (!names?.length) return [target];
  const start = folder === undefined ? "**" : `${folder.replace(/\/$/, "")}/**`;
  return names.map((name) => ({ ...target, glob: `${start}/${name}` }));
}
