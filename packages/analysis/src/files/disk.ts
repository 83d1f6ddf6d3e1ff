// All that the analysis asks of the disk. Each answer is kept for the rest of the call.
import { attempt, fs, isWindowsPath, readPart } from "@codex-kit/protocol/internal";
import type { Analysis } from "../model/types.js";
import { absolute, childOf, namesOf, parentOf, pathsFor } from "./paths.js";

/** As many links as Linux follows in one path. */
const MAX_LINKS = 40;

/** A file's times come from a coarser clock than a session's, which can lag by this much. */
const CLOCK_LAG_MS = 10;

type EntryKind = "file" | "folder" | "link" | "missing";

export interface Entry {
  name: string;
  /** A link to a folder is not one. */
  isFolder: boolean;
}

/** What is on disk before a call runs. It throws nothing, and never looks at a network path. */
export class Disk {
  readonly #kinds = new Map<string, EntryKind>();
  readonly #listings = new Map<string, Entry[] | undefined>();
  /** The targets of the links that the line itself makes. */
  readonly #newLinks = new Map<string, string>();

  /** What is at a path, without following a link at its end. */
  kindOf(path: string): EntryKind {
    let kind = this.#kinds.get(path);
    if (!kind) {
      kind = lookAt(path);
      this.#kinds.set(path, kind);
    }
    return kind;
  }

  /** What is at a path, or at the end of the links that start there. */
  targetKindOf(path: string): EntryKind {
    const kind = this.kindOf(path);
    return kind === "link" ? this.kindOf(this.realPath(path)) : kind;
  }

  isFolder(path: string): boolean {
    return this.targetKindOf(path) === "folder";
  }

  /** The entries of a folder, and none if it is not one. Undefined if they cannot be listed. */
  list(folder: string): Entry[] | undefined {
    if (this.#listings.has(folder)) return this.#listings.get(folder);
    if (!this.isFolder(folder)) return [];
    const entries = readFolder(folder);
    this.#listings.set(folder, entries);
    return entries;
  }

  /** Whether what is at a path was made at this time or later. */
  isYoungerThan(path: string, time: number): boolean {
    if (this.kindOf(path) === "missing") return false;
    const birthTime = attempt(() => fs.lstatSync(path).birthtimeMs) ?? 0;
    return birthTime >= time - CLOCK_LAG_MS;
  }

  /** The start of a plain file. It is empty for anything else, such as a pipe, which would block. */
  startOf(path: string, bytes: number): string {
    if (this.kindOf(path) === "missing") return "";
    const read = () =>
      fs.statSync(path).isFile() ? readPart(path, "start", bytes).toString() : "";
    return attempt(read) ?? "";
  }

  addLink({ path, target }: Analysis["links"][number]): void {
    this.#newLinks.set(path, target);
  }

  /**
   * Resolves the links in a path. Unlike Node's own function, it takes a path that does not exist
   * yet, and follows a link to a file that does not.
   */
  realPath(path: string, followsLast = true): string {
    const pending = namesOf(path).slice(1).reverse();
    const { parse } = pathsFor(path);
    if (path.startsWith("\\\\")) return absolute(path);
    let current = pathsFor(path).resolve(parse(path).root);
    let isOnDisk = true;
    let links = 0;

    for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
      if (name === ".") continue;
      if (name === "..") {
        current = parentOf(current) ?? current;
        isOnDisk = true;
        continue;
      }
      const next = childOf(current, name);
      const kind: EntryKind = isOnDisk ? this.kindOf(next) : "missing";
      const follows = (followsLast || pending.length > 0) && links < MAX_LINKS;
      const target = follows ? this.#targetOf(next, kind) : undefined;
      if (target === undefined) {
        current = next;
        isOnDisk = kind !== "missing";
        continue;
      }
      links++;
      const { root } = parse(target);
      if (root !== "") current = root;
      const names = target.slice(root.length).split(isWindowsPath(path) ? /[\\/]/ : "/");
      pending.push(...names.filter(Boolean).reverse());
      isOnDisk = true;
    }
    return current;
  }

  #targetOf(path: string, kind: EntryKind): string | undefined {
    const madeByLine = this.#newLinks.size > 0 ? this.#newLinks.get(path) : undefined;
    if (madeByLine !== undefined) return madeByLine;
    // The links in /proc and /dev would be those of this process, and not of the command.
    if (kind !== "link" || /^\/(proc|dev\/(fd|std))/.test(path)) return undefined;
    // The link may have been removed since we saw it.
    return attempt(() => fs.readlinkSync(path));
  }
}

/** It only saves looking twice. A copy of an analysis looks again, and sees the same. */
const DISKS = /*@__PURE__*/ new WeakMap<Analysis, Disk>();

/** The disk as this call finds it, with the links that its line makes. */
export function diskOf(analysis: Analysis): Disk {
  let disk = DISKS.get(analysis);
  if (!disk) {
    disk = new Disk();
    for (const link of analysis.links) disk.addLink(link);
    DISKS.set(analysis, disk);
  }
  return disk;
}

function lookAt(path: string): EntryKind {
  // A network path is never looked at, since that would connect to the host that it names.
  const isWindows = process.platform === "win32";
  if (isWindowsPath(path) !== isWindows || path.startsWith("\\\\")) return "missing";
  try {
    const stats = fs.lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return "missing";
    if (stats.isSymbolicLink()) return "link";
    return stats.isDirectory() ? "folder" : "file";
  } catch {
    // The path is too long, leads through a file, or may not be looked at.
    return "missing";
  }
}

function readFolder(folder: string): Entry[] | undefined {
  try {
    const entries = fs.readdirSync(folder, { withFileTypes: true });
    return entries.map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
  } catch {
    // We may not read it, though a command under sudo may.
    return undefined;
  }
}
