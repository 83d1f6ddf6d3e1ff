import { attempt } from "../../attempt.js";
import { fs, paths } from "../../builtins.js";
import type { Place } from "../shell/place.js";
import type { ShellWord } from "../shell/types.js";

/** Past this many possibilities, a folder counts as unknown. */
const MAX_FOLDERS = 16;

/** Absolute paths. `undefined` stands for one that cannot be known. */
export type Candidates = (string | undefined)[];

export function isFolderOnDisk(path: string): boolean {
  return attempt(() => fs.statSync(path, { throwIfNoEntry: false })?.isDirectory()) ?? false;
}

/** Works out where the parts of one command line run, and what their paths name. */
export class Folders {
  readonly #start: string;
  readonly #line: { setsHome: boolean; setsCdPath: boolean; removesFolders: boolean };
  readonly #known = new Map<Place, Candidates>();
  /** Folders that an earlier part of the line makes. */
  readonly made = new Set<string>();

  constructor(start: string, line: string) {
    this.#start = start;
    this.#line = {
      setsHome: /\bHOME\+?=/.test(line),
      setsCdPath: line.includes("CDPATH"),
      removesFolders: /\b(rmdir|mv|chmod|rm +-\w*r)/i.test(line),
    };
  }

  isFolder(path: string): boolean {
    return this.made.has(path) || isFolderOnDisk(path);
  }

  /** The paths that a word can name at a place. */
  resolve(word: ShellWord, place: Place): Candidates {
    const folders = this.at(place);
    return this.#from(folders, word);
  }

  at(place: Place): Candidates {
    const folders = this.#at(place);
    // Only a cd that should succeed, or an exit, leads nowhere. Neither is certain.
    return folders.length > 0 ? folders : [undefined];
  }

  #at(place: Place): Candidates {
    if (typeof place === "string") return [place === "start" ? this.#start : undefined];
    let folders = this.#known.get(place);
    if (!folders) {
      folders = [
        ...new Set(
          "either" in place ? place.either.flatMap((one) => this.#at(one)) : this.#afterCd(place),
        ),
      ];
      if (folders.length > MAX_FOLDERS) folders = [undefined];
      this.#known.set(place, folders);
    }
    return folders;
  }

  #afterCd({ from, to, failed }: Extract<Place, { from: Place }>): Candidates {
    const before = this.#at(from);
    if (!failed) return this.#line.setsCdPath ? [undefined] : this.#from(before, to);
    // With no project on disk, as in a test, nothing says that the cd fails.
    const mayFail = (target: string | undefined): boolean =>
      target === undefined ||
      (isFolderOnDisk(this.#start) && (this.#line.removesFolders || !this.isFolder(target)));
    return before.filter((folder) => mayFail(this.#from([folder], to)[0]));
  }

  #from(folders: Candidates, word: ShellWord): Candidates {
    const path = word.known ? word.text : this.#inHome(word);
    if (path === undefined) return [undefined];
    if (paths.isAbsolute(path)) return [paths.resolve(path)];
    return folders.map((folder) => folder && paths.resolve(folder, path));
  }

  #inHome({ text, suffix = "", splits }: ShellWord): string | undefined {
    const isHome =
      !splits &&
      !this.#line.setsHome &&
      ["~", "$HOME", "${HOME}"].some((home) => text === home + suffix);
    return isHome ? process.getBuiltinModule("node:os").homedir() + suffix : undefined;
  }
}
