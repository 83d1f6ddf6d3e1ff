// What the earlier steps of a line have done to the disk.
import type { Branch } from "../readers/trace.js";
import type { Disk } from "./disk.js";
import { parentOf, pathsFor } from "./paths.js";

interface MadeFolder {
  step: number;
  /** The branch in which it is made. After the end of that, it may not exist. */
  branch: Branch | undefined;
}

export class History {
  readonly #disk: Disk;
  readonly #madeFolders = new Map<string, MadeFolder>();
  /** The first step that removes each path, or changes who may enter it. */
  readonly #removed = new Map<string, number>();
  /** The names that the line may have added to each folder. */
  readonly #added = new Map<string, Set<string>>();
  /** For each path to which something was moved: where that lay before the line. */
  readonly #origins = new Map<string, string>();
  #firstUnknownRemoval = Number.POSITIVE_INFINITY;

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  noteWrite(path: string): void {
    const parent = parentOf(path);
    if (parent === undefined) return;
    const name = pathsFor(path).basename(path);
    const names = this.#added.get(parent);
    if (names) {
      names.add(name);
      return;
    }
    this.#added.set(parent, new Set([name]));
    this.noteWrite(parent);
  }

  /** Notes a `mkdir`. It fails on a file, and on a missing parent unless it makes parents too. */
  noteFolder(path: string, makesParents: boolean, step: number, branch?: Branch): void {
    const parent = parentOf(path);
    if (parent === undefined || this.isSureFolder(path, step)) return;
    if (makesParents) this.noteFolder(parent, true, step, branch);
    const isInTheWay = this.#disk.kindOf(path) !== "missing" && !this.#disk.isFolder(path);
    const name = pathsFor(path).basename(path);
    const mayBeNewFile = this.#added.get(parent)?.has(name) && !this.#madeFolders.has(path);
    // The parent may have been made in this same step.
    if (isInTheWay || mayBeNewFile || !this.isSureFolder(parent, step + 1)) return;
    this.#madeFolders.set(path, { step, branch });
  }

  /** With no `path`, it is not known what was removed, so any folder may be gone. */
  noteRemoval(path: string | undefined, step: number): void {
    if (path === undefined) this.#firstUnknownRemoval = Math.min(this.#firstUnknownRemoval, step);
    else if (!this.#removed.has(path) || this.#madeFolders.has(path)) this.#removed.set(path, step);
  }

  noteMove(source: string, destination: string): void {
    this.#origins.set(destination, this.originOf(source) ?? source);
  }

  /** Where a file lay before the line, if the line has moved it or a folder above it. */
  originOf(path: string): string | undefined {
    if (this.#origins.size === 0) return undefined;
    for (let one: string | undefined = path; one !== undefined; one = parentOf(one)) {
      const origin = this.#origins.get(one);
      if (origin !== undefined) return origin + path.slice(one.length);
    }
    return undefined;
  }

  namesAddedTo(folder: string): ReadonlySet<string> {
    return this.#added.get(folder) ?? new Set();
  }

  mayBeFolder(path: string): boolean {
    return this.#madeFolders.has(path) || this.#added.has(path) || this.#disk.isFolder(path);
  }

  /** Whether a path is sure to be a folder just before this step. */
  isSureFolder(path: string, step: number): boolean {
    const made = this.#madeFolders.get(path);
    const isMade = made && made.step < step && step <= (made.branch?.endsAt ?? step);
    if (!isMade && !this.#disk.isFolder(path)) return false;

    const since = isMade ? made.step : -1;
    const isBetween = (removal: number | undefined): boolean =>
      removal !== undefined && since < removal && removal < step;
    if (isBetween(this.#firstUnknownRemoval)) return false;
    if (this.#removed.size === 0) return true;
    for (let one: string | undefined = path; one !== undefined; one = parentOf(one)) {
      if (isBetween(this.#removed.get(one))) return false;
    }
    return true;
  }
}
