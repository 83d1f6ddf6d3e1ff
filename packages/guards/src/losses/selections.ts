// Turns a call's effects into the parts of the disk that it deletes or overwrites.
import { diskOf, type Glob, parseGlob, STAR } from "@codex-kit/analysis/internal";
import type { Analysis, Command, FileEffect } from "@codex-kit/hooks/files";
import { inRealFolder, isInside, paths } from "@codex-kit/protocol/internal";

/** A file, or a folder and some or all of what it holds. */
export interface Selection {
  /** Absolute, with no link among its folders. */
  path: string;
  fate: "deleted" | "overwritten";
  /** Whether a folder that is meant goes with all that it holds. */
  isDeep: boolean;
  /** Only what this matches is meant. It starts at `path`, and is in lower case. */
  glob?: Glob;
  /**
   * The folder that is copied over `path`. A file that is the same there is not lost, and one that
   * is missing there only if its fate is to be deleted.
   */
  source?: string;
  /**
   * Which files are meant is decided at run time: among those at `path`, or `anywhere`. Then `path`
   * is only the folder in which the command runs.
   */
  pickedAtRunTime?: "here" | "anywhere";
  /**
   * In a repository, git lists the files that may be picked, which spares a search of the folder:
   * the `uncommitted` ones, or all the `unsaved` ones, which takes in those that it ignores.
   */
  among?: "uncommitted" | "unsaved";
}

/** A file, or a folder with all that it holds. */
export function deletionOf(path: string): Selection {
  return { path, fate: "deleted", isDeep: true };
}

export function selectionsOf(call: Analysis, effects: FileEffect[]): Selection[] {
  const moves = new Moves();
  const selections: Selection[] = [];
  const collapsing = new Set(call.commands.filter(movesFilesOntoEachOther));
  for (const effect of effects) {
    const own = isDestructive(call, effect, collapsing) ? selectionOf(call, effect) : undefined;
    if (!own) continue;
    selections.push(own, ...moves.reachedBy(own));
    // `sed -i` puts a file in the place of a link, where other editors write through it.
    if (effect.how === "edit" && effect.covers === "path" && effect.path && effect.realPath) {
      selections.push({ ...own, path: diskOf(call).realPath(effect.path, false) });
    }
    if (effect.how === "move" && effect.source !== undefined) {
      moves.add(diskOf(call).realPath(effect.source, false), own.path);
    }
  }
  return selections;
}

/**
 * Whether a command moves more files than it has places for, as `for f in *; do mv "$f" out; done`
 * does if `out` is no folder. A move to `/dev/null` has no place at all.
 */
function movesFilesOntoEachOther({ effects }: Command): boolean {
  const moves = effects.filter(({ how, isListed }) => how === "move" && !isListed);
  const sources = moves.filter(({ kind }) => kind === "delete");
  const [place, otherPlace] = moves.filter(({ kind }) => kind === "write");
  if (!place) return sources.length > 0;
  const movesMany = sources.length > 1 || sources.some(({ covers }) => covers !== "path");
  return movesMany && place.path !== undefined && !otherPlace;
}

function isDestructive(call: Analysis, effect: FileEffect, collapsing: Set<Command>): boolean {
  const { kind, how, command, isListed } = effect;
  // The matches of a listed glob are effects of their own.
  if (kind === "read" || isListed) return false;
  if (effect.reach === "empty-folder") return false;
  if (kind === "delete")
    return how !== "move" || (command !== undefined && collapsing.has(command));
  // A patch's update holds the lines that it replaces.
  const isPatch = call.tool === "apply_patch" || command?.canonicalName === "apply_patch";
  if (how === "edit") return !isPatch;
  return how === undefined || how === "move" || how === "link";
}

function selectionOf(call: Analysis, effect: FileEffect): Selection | undefined {
  const { kind, covers, glob, recursive, source, isFound } = effect;
  const path = effect.realPath ?? effect.path;
  const fate = kind === "delete" ? "deleted" : "overwritten";
  if (path === undefined) return kind === "delete" ? unnamedSelectionOf(call, effect) : undefined;
  // A path of another platform, or on another machine, is not ours to look at.
  if (!paths.isAbsolute(path) || path.startsWith("\\\\")) return undefined;

  if (source !== undefined) return { path, fate, isDeep: false, source };
  if (covers === "path") return { path, fate, isDeep: recursive && kind === "delete" };
  if (glob !== undefined && (kind === "delete" || isFound)) {
    return { ...splitGlob(call, glob), fate, isDeep: recursive };
  }
  if (covers === "contents") {
    // `rsync --delete` clears the folder that it copies to.
    const copy = effect.command?.effects.find((one) => one.path === effect.path && one.source);
    return { path, fate, isDeep: recursive, glob: parseGlob("*"), source: copy?.source };
  }
  // What `tar -x` or a formatter overwrites in a folder is only a guess.
  if (kind === "write") return undefined;
  return { path, fate, isDeep: true, pickedAtRunTime: "here" };
}

export function unnamedSelectionOf(call: Analysis, effect: FileEffect): Selection {
  const { glob, recursive, covers, command } = effect;
  const deletion = { fate: "deleted", isDeep: recursive || covers !== "path" } as const;
  if (glob !== undefined && !glob.startsWith("**")) {
    return { ...splitGlob(call, glob), ...deletion, pickedAtRunTime: "here" };
  }
  const path = diskOf(call).realPath(command?.folders[0] ?? call.cwd);
  const names = glob === undefined ? [STAR] : parseGlob(glob.toLowerCase());
  return { path, glob: names as Glob, ...deletion, pickedAtRunTime: "anywhere" };
}

/** Splits an absolute glob into the folder that it spells out, and the rest. */
function splitGlob(call: Analysis, glob: string): Pick<Selection, "path" | "glob"> {
  const segments = parseGlob(glob);
  const firstWildcard = segments.findIndex((segment) => typeof segment !== "string");
  const length = firstWildcard === -1 ? segments.length - 1 : firstWildcard;
  const path = diskOf(call).realPath(paths.resolve(`${segments.slice(0, length).join("/")}/`));
  // `find -iname` ignores case, and so do some file systems.
  return { path, glob: parseGlob(glob.toLowerCase()).slice(length) };
}

/** What the line has moved so far. After `mv a b`, to delete `b` is to lose what is now at `a`. */
class Moves {
  /** For each destination, the places where its content lay before the line. */
  readonly #origins = new Map<string, string[]>();

  add(source: string, destination: string): void {
    this.#origins.set(destination, [source, ...this.#originsOf(source)]);
  }

  reachedBy(selection: Selection): Selection[] {
    if (this.#origins.size === 0) return [];
    const { path, fate, isDeep, glob } = selection;
    const same = this.#originsOf(path).map((origin) => ({ ...selection, path: origin }));
    if (!isDeep && !glob) return same;

    const inside = [...this.#origins].filter(([to]) => to !== path && isInside(to, path));
    const origins = inside.flatMap(([, from]) => from);
    return [...same, ...origins.map((origin) => ({ path: origin, fate, isDeep: true }))];
  }

  #originsOf(path: string): string[] {
    for (let folder = path; folder !== paths.dirname(folder); folder = paths.dirname(folder)) {
      const origins = this.#origins.get(folder);
      // What was moved may be a link to a folder.
      if (origins) return origins.map((origin) => inRealFolder(origin + path.slice(folder.length)));
    }
    return [];
  }
}
