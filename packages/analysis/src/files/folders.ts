// Works out in which folders the parts of a line run. This is the one place that follows `cd`.
import { isWindowsPath, projectRoot } from "@codex-kit/protocol/internal";
import type { DirectoryChange, WorkingDirectory } from "../model/directory.js";
import type { FolderPiece } from "../model/pieces.js";
import type { Analysis, ShellWord } from "../model/types.js";
import { piecesOf } from "../model/words.js";
import type { Disk } from "./disk.js";
import type { History } from "./history.js";
import { absolute, parentOf, pathsFor } from "./paths.js";

/** Past this many possibilities, a folder counts as unknown. */
const MAX_FOLDERS = 16;

/** Absolute paths. `undefined` stands for one that cannot be known. */
export type Folders = (string | undefined)[];

export type Places = Pick<Analysis, "cwd" | "home" | "temporaryFolder" | "shell">;

/** What a word names in one of these folders, as far as `cd` cares. */
type Resolve = (
  word: ShellWord,
  folders: Folders,
) => { path?: string; written?: string; covers: string; isListed?: boolean }[];

/** A folder that the shell remembers: the one before the last change, or one of its stack. */
type Memory = "previous" | number;

export class WorkingFolders {
  readonly #places: Places;
  readonly #disk: Disk;
  readonly #history: History;
  readonly #resolve: Resolve;
  readonly #current = new Map<WorkingDirectory, Folders>();
  readonly #remembered = new Map<WorkingDirectory, Map<Memory, Folders>>();
  readonly #computed = new Map<ShellWord, Folders>();

  constructor(places: Places, disk: Disk, history: History, resolve: Resolve) {
    this.#places = places;
    this.#disk = disk;
    this.#history = history;
    this.#resolve = resolve;
  }

  /** The folders that a working directory may be. */
  at(directory: WorkingDirectory): Folders {
    // No folder is left after an `exit`, or after the failure of a `cd` that should succeed. We may
    // be wrong about either, so the commands there count as running in an unknown folder.
    return orUnknown(this.#reached(directory));
  }

  /** The texts that a piece may be, in a word that is used in the folder `current`. */
  valuesOf(piece: FolderPiece, current: string | undefined): Folders {
    const { home, temporaryFolder } = this.#places;
    const { folder, directory, of } = piece;
    if (folder === "home") return [home];
    if (folder === "temporary") return [temporaryFolder];
    if (folder === "user") return [pathsFor(home).basename(home)];
    if (folder === "previous" || folder === "pushed") {
      const memory = folder === "pushed" ? 0 : folder;
      return orUnknown(this.#recall(directory ?? "unknown", memory));
    }

    const folders = directory ? this.at(directory) : [current];
    if (folder === "current") return folders;
    if (!of) return folders.map((one) => one && repositoryAround(one));
    return this.#pathsOf(of, folders).map((path) => {
      if (path === undefined) return undefined;
      if (folder === "real") return this.#disk.realPath(path);
      const plain = absolute(path);
      return folder === "name" ? pathsFor(plain).basename(plain) : (parentOf(plain) ?? plain);
    });
  }

  /** Each word is resolved once, since `a=$(dirname "$a")` nests it inside the next. */
  #pathsOf(word: ShellWord, folders: Folders): Folders {
    let paths = this.#computed.get(word);
    if (!paths) {
      const targets = this.#resolve(word, folders);
      paths = distinct(targets.map((one) => (one.covers === "path" ? one.written : undefined)));
      this.#computed.set(word, paths);
    }
    return paths;
  }

  #reached(directory: WorkingDirectory): Folders {
    if (directory === "start") return [this.#places.cwd];
    if (directory === "unknown") return [undefined];
    let folders = this.#current.get(directory);
    if (!folders) {
      folders = distinct(
        "either" in directory
          ? directory.either.flatMap((one) => this.#reached(one))
          : this.#afterChange(directory),
      );
      this.#current.set(directory, folders);
    }
    return folders;
  }

  #afterChange({ from, to, failedAt }: DirectoryChange): Folders {
    const before = this.#reached(from);
    if (failedAt !== undefined) {
      return before.filter((folder) => this.#mayFailToEnter(to, folder, failedAt));
    }
    if (before.length === 0) return [];
    const entered = this.#resolve(to, before).filter(({ isListed }) => !isListed);
    return orUnknown(entered.map(({ path, covers }) => (covers === "path" ? path : undefined)));
  }

  #mayFailToEnter(to: ShellWord, folder: string | undefined, step: number): boolean {
    const last = piecesOf(to).at(-1);
    // This is the folder that mktemp has just made.
    if (last?.kind === "generated" && !last.glob) return false;

    return this.#resolve(to, [folder]).some(({ path, written }) => {
      if (path === undefined || written === undefined) return true;
      // With no project on disk, as in a test, nothing says that the cd fails.
      if (!this.#disk.isFolder(this.#places.cwd)) return false;
      // `cd a/../b` also needs `a`.
      const passed = [...written.matchAll(/\/\.\.(?=\/|$)/g)].map(({ index }) =>
        absolute(written.slice(0, index + 1)),
      );
      return [...passed, path].some((one) => !this.#history.isSureFolder(one, step));
    });
  }

  /** What the shell remembers once it is in `directory`. What it knew at its start is not known. */
  #recall(directory: WorkingDirectory, memory: Memory): Folders {
    if (typeof directory === "string") return [undefined];
    const known = this.#remembered.get(directory) ?? new Map<Memory, Folders>();
    this.#remembered.set(directory, known);
    let folders = known.get(memory);
    if (!folders) {
      folders = distinct(
        "either" in directory
          ? directory.either.flatMap((one) => this.#recall(one, memory))
          : this.#recallAfterChange(directory, memory),
      );
      known.set(memory, folders);
    }
    return folders;
  }

  #recallAfterChange(change: DirectoryChange, memory: Memory): Folders {
    const { from, failedAt, stack } = change;
    if (this.#reached(change).length === 0) return [];
    if (failedAt !== undefined) return this.#recall(from, memory);
    if (memory === "previous" || (memory === 0 && stack === "push")) return this.#reached(from);
    if (stack === undefined) return this.#recall(from, memory);
    return this.#recall(from, stack === "push" ? memory - 1 : memory + 1);
  }
}

function distinct(all: Folders): Folders {
  const folders = [...new Set(all)];
  return folders.length > MAX_FOLDERS ? [undefined] : folders;
}

function orUnknown(folders: Folders): Folders {
  return folders.length > 0 ? folders : [undefined];
}

function repositoryAround(folder: string): string {
  const isOnThisPlatform = isWindowsPath(folder) === (process.platform === "win32");
  return isOnThisPlatform ? projectRoot(folder) : folder;
}
