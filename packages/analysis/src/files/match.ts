// Decides whether one effect or mention reaches a file that a list of globs matches.
import { likeliest } from "../model/text-pattern.js";
import type { Analysis, Certainty, FileEffect, NamedFile } from "../model/types.js";
import { Allowance } from "./allowance.js";
import type { Disk } from "./disk.js";
import { type Glob, includes, STAR } from "./glob.js";
import { GlobList } from "./glob-list.js";
import { childOf, parentOf } from "./paths.js";

/** How many entries of folders below one path are searched for a match. */
const MAX_SEARCHED = 10_000;

type File = NamedFile & Partial<FileEffect>;

export function atMostUnknown(answer: Certainty): Certainty {
  return answer === "yes" ? "unknown" : answer;
}

function foldersWrittenIn({ effects }: Analysis): Set<string> {
  const folders = new Set<string>();
  for (const { kind, path } of effects) {
    if (kind !== "write" || path === undefined) continue;
    for (let one = parentOf(path); one !== undefined && !folders.has(one); one = parentOf(one)) {
      folders.add(one);
    }
  }
  return folders;
}

/** Which files a search through a folder looks at. */
interface SearchOptions {
  isDeep: boolean;
  /** If given, only the files that it matches count. */
  picked?: Glob;
  excluded?: Glob[];
}

/** Compares the files of one analysis with one list of globs. */
export class Matcher {
  readonly #globs: GlobList;
  readonly #disk: Disk;
  readonly #hasProjectOnDisk: boolean;
  /** The folders in which the call itself writes, at any depth. */
  readonly #writtenFolders: Set<string>;
  readonly #allowance = new Allowance(MAX_SEARCHED);

  constructor(globs: readonly string[], analysis: Analysis, disk: Disk) {
    this.#globs = new GlobList(globs, analysis, disk);
    this.#disk = disk;
    this.#hasProjectOnDisk = disk.isFolder(analysis.cwd);
    this.#writtenFolders = foldersWrittenIn(analysis);
  }

  matches(file: File): Certainty {
    const { path, realPath, glob } = file;
    // The glob's matches are entries of their own, so it adds only what holds for any match.
    if (glob !== undefined && file.isListed) {
      return this.#globs.hasGlob(this.#globs.ofGlob(glob)) === "yes" ? "yes" : "no";
    }
    if (path === undefined) return this.#matchesGlob(file);

    const paths = realPath === undefined ? [path] : [path, realPath];
    const answers = paths.map((one) => this.#matchesAt(one, file));
    if (glob !== undefined && file.covers === "path") answers.push(this.#matchesGlob(file));
    return likeliest(answers);
  }

  #matchesGlob({ glob, recursive, covers }: File): Certainty {
    if (glob === undefined) return "unknown";
    const own = this.#globs.ofGlob(glob);
    const answer = this.#globs.hasGlob(own);
    if (answer !== "no" || (!recursive && covers === "path")) return answer;
    return atMostUnknown(this.#globs.hasGlob([...own, STAR]));
  }

  #matchesAt(path: string, file: File): Certainty {
    const names = this.#globs.ofPath(path);
    if (file.covers === "some") return this.#matchesSome(path, names, file);
    if (this.#globs.hasPath(names)) return "yes";
    if (!file.recursive && file.covers === "path") return "no";

    // A copy or a move writes what its source holds.
    if (file.kind === "write" && file.source !== undefined) {
      // This is the answer for files that are not on disk to be found, as when the line makes them.
      const ifNotOnDisk = this.#globs.namesPathBelow(names) ? "unknown" : "no";
      if (!this.#disk.isFolder(file.source)) return ifNotOnDisk;
      const onDisk = this.#search(file.source, names, { isDeep: file.recursive });
      return this.#writtenFolders.has(file.source) ? likeliest([onDisk, ifNotOnDisk]) : onDisk;
    }
    // Deleting a link to a folder leaves what the folder holds.
    const isOnlyLink = file.kind === "delete" && this.#disk.kindOf(path) === "link";
    if (isOnlyLink && file.realPath !== this.#disk.realPath(path)) {
      return this.#globs.namesPathBelow(names) ? "yes" : "no";
    }
    if (file.recursive && this.#globs.namesPathBelow(names)) return "yes";
    return this.#search(path, names, { isDeep: file.recursive });
  }

  /** Which files of the folder are meant is decided at run time, so most matches are `unknown`. */
  #matchesSome(path: string, names: string[], file: File): Certainty {
    const { glob, kind, how, excludedNames } = file;
    if (!this.#disk.isFolder(path) && this.#globs.hasPath(names)) return "yes";
    const picked = glob === undefined ? undefined : this.#globs.ofGlob(glob);
    const byName = this.#globs.hasGlob(picked ?? [...names, STAR]);
    if (picked && byName === "yes") return "yes";

    const mayCreate = kind === "write" && how !== "edit" && how !== "permissions";
    if (mayCreate && !file.isFound) return atMostUnknown(byName);
    // A file that the call itself writes in the folder is not on disk to be found.
    if (excludedNames && byName !== "yes" && !this.#writtenFolders.has(path)) {
      const excluded = excludedNames.map((name) => this.#globs.ofGlob(`**/${name}`));
      return atMostUnknown(this.#search(path, names, { isDeep: true, excluded }));
    }
    if (!picked && (byName === "yes" || this.#globs.namesPathBelow(names))) return "unknown";
    const pickedOrBelow: Glob | undefined = picked && [...picked, STAR];
    const onDisk = this.#search(path, names, { isDeep: true, picked: pickedOrBelow });
    const picksEveryMatch = picked && file.isPickedByName;
    return picksEveryMatch ? onDisk : atMostUnknown(onDisk);
  }

  /** Looks through a folder on disk for a match, as if it lay at the path that `names` spell. */
  #search(folder: string, names: string[], options: SearchOptions): Certainty {
    const { isDeep, picked, excluded = [] } = options;
    if (this.#globs.hasGlob([...names, STAR]) === "no") return "no";
    if (!this.#hasProjectOnDisk && !this.#disk.isFolder(folder)) return "unknown";

    this.#allowance.startLook();
    let answer: Certainty = "no";
    // An array also visits what is added to it during the loop, so near files are found first.
    const queue = [{ folder, names }];
    for (const parent of queue) {
      if (this.#allowance.isSpent) return "unknown";
      const entries = this.#disk.list(parent.folder);
      if (!entries) answer = "unknown";
      this.#allowance.spend(entries?.length ?? 0);
      for (const { name, isFolder } of entries ?? []) {
        const inner = [...parent.names, this.#globs.fold(name)];
        if (!isFolder && excluded.some((glob) => includes(glob, inner))) continue;
        if (this.#globs.hasPath(inner) && (!picked || includes(picked, inner))) return "yes";
        if (isFolder && isDeep && this.#globs.hasGlob([...inner, STAR]) !== "no") {
          queue.push({ folder: childOf(parent.folder, name), names: inner });
        }
      }
    }
    return answer;
  }
}
