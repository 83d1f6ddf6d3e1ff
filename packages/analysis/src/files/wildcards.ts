// Matches a glob of the shell against the disk.
import { Allowance } from "./allowance.js";
import type { Disk } from "./disk.js";
import { type Glob, STAR, segmentIncludes } from "./glob.js";
import type { History } from "./history.js";
import { absolute, childOf } from "./paths.js";

/** How many entries of folders are tried against one glob. */
const MAX_TRIED = 20_000;

export class Wildcards {
  readonly #disk: Disk;
  readonly #history: History;
  readonly #allowance = new Allowance(MAX_TRIED);

  constructor(disk: Disk, history: History) {
    this.#disk = disk;
    this.#history = history;
  }

  /** The paths that an absolute glob matches. Undefined if they cannot all be listed. */
  expand([root, ...segments]: Glob): string[] | undefined {
    this.#allowance.startLook();
    let found = [absolute(`${root}/`)];
    let hasWildcard = false;
    for (const [index, segment] of segments.entries()) {
      if (typeof segment === "string" && !hasWildcard) {
        found = found.map((folder) => childOf(folder, segment));
        continue;
      }
      hasWildcard = true;
      const isLast = index === segments.length - 1;
      // Only zsh goes down through folders at `**`. At the end of a glob, it is a plain star.
      const goesDown = segment === STAR && !isLast;
      const matches = (name: string): boolean =>
        segment === STAR ? !name.startsWith(".") : segmentIncludes(segment, name);
      const next = goesDown ? this.#withFoldersBelow(found) : this.#entriesOf(found, matches);
      if (!next) return undefined;
      found = next;
    }
    return found.sort();
  }

  #entriesOf(folders: string[], matches: (name: string) => boolean): string[] | undefined {
    const found: string[] = [];
    for (const folder of folders) {
      const entries = this.#disk.list(folder);
      if (!entries) return undefined;
      this.#allowance.spend(entries.length + this.#history.namesAddedTo(folder).size + 1);
      if (this.#allowance.isSpent) return undefined;
      const names = new Set([
        ...entries.map(({ name }) => name),
        ...this.#history.namesAddedTo(folder),
      ]);
      for (const name of names) {
        if (matches(name)) found.push(childOf(folder, name));
      }
    }
    return found;
  }

  #withFoldersBelow(folders: string[]): string[] | undefined {
    const all = new Set(folders);
    // A Set also visits what is added to it during the loop.
    for (const folder of all) {
      if (this.#disk.kindOf(folder) === "link" && !folders.includes(folder)) continue;
      const below = this.#entriesOf([folder], (name) => !name.startsWith("."));
      if (!below) return undefined;
      for (const path of below) {
        if (this.#history.mayBeFolder(path)) all.add(path);
      }
    }
    return [...all];
  }
}
