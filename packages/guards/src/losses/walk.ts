// Lists what some selections reach on disk, without what a build makes again.
import { childOf, includes, overlaps, STAR } from "@codex-kit/analysis/internal";
import { fs, paths } from "@codex-kit/protocol/internal";
import { type Entry, entryAt, isSameFile, unlessGone } from "./entry.js";
import type { Repositories, Repository } from "./git/repository.js";
import { type Clock, checkTime } from "./obstacle.js";
import { rebuildableAmong } from "./rebuildable.js";
import type { Selection } from "./selections.js";

/** How many entries git is asked about at once. */
const BATCH_SIZE = 5000;

/** An entry, and how a selection reaches it. */
export interface Reached {
  entry: Entry;
  selection: Selection;
  /** The names from the selection's path down to it, in lower case. */
  names: string[];
  /** Whether it is meant itself. A folder that is not is only searched. */
  isMeant: boolean;
}

/** Entries that lie in the same repository, or in none. */
export interface Batch {
  repository?: Repository;
  reached: Reached[];
}

interface Surroundings {
  repositories: Repositories;
  /** Whether to leave out an entry, with all that it holds. */
  skips(entry: Entry): boolean;
  /** As for `rebuildableAmong`. */
  isFrugal: boolean;
  clock: Clock;
}

/** Goes through the folders a level at a time. The caller may stop after any batch. */
export function* walk(starts: Reached[], surroundings: Surroundings): Generator<Batch> {
  const { repositories, skips, isFrugal, clock } = surroundings;
  const queue = new Queue(starts);
  for (let next = queue.take(clock); next.length > 0; next = queue.take(clock)) {
    const wanted = next.filter(({ entry }) => !skips(entry));
    for (const { repository, reached } of byRepository(wanted, repositories)) {
      const entries = reached.map(({ entry }) => entry);
      const rebuildable = repository && rebuildableAmong(repository, entries, isFrugal);
      const kept = reached.filter(({ entry }) => !rebuildable?.has(entry));
      yield { repository, reached: kept };
      queue.addFolders(kept.filter(({ entry }) => entry.kind === "folder"));
    }
  }
}

/** What a selection makes of a path at or below its own. Undefined if it has no use for it. */
export function reach(selection: Selection, path: string, parent?: Reached): Reached | undefined {
  const { glob, source, isDeep } = selection;
  const relative = parent ? paths.basename(path) : paths.relative(selection.path, path);
  const ownNames = relative === "" ? [] : relative.toLowerCase().split(paths.sep);
  const names = [...(parent?.names ?? []), ...ownNames];

  // In a deep selection, a folder that matches takes all below it along.
  const isPicked = !glob || (names.length > 0 && includes(isDeep ? [...glob, STAR] : glob, names));
  const mayHoldMatch = glob !== undefined && overlaps(glob, [...names, STAR]);
  const entry = isPicked || mayHoldMatch ? entryAt(path) : undefined;
  if (!entry) return undefined;

  if (source !== undefined && names.length > 0) {
    const namesake = entryAt(source + path.slice(selection.path.length));
    const isSpared = namesake ? isSameFile(entry, namesake) : selection.fate !== "deleted";
    if (isSpared) return undefined;
  }
  const isFolder = entry.kind === "folder";
  const isMeant = isPicked && (isDeep || !isFolder);
  const isSearched = isFolder && (mayHoldMatch || source !== undefined);
  return isMeant || isSearched ? { entry, selection, names, isMeant } : undefined;
}

/** The entries that wait to be looked at. A folder is read only when more are needed. */
class Queue {
  readonly #entries: Reached[];
  readonly #folders: Reached[] = [];

  constructor(starts: Reached[]) {
    this.#entries = [...starts];
  }

  addFolders(folders: Reached[]): void {
    this.#folders.push(...folders);
  }

  take(clock: Clock): Reached[] {
    while (this.#entries.length < BATCH_SIZE) {
      const folder = this.#folders.pop();
      if (!folder) break;
      checkTime(clock);
      this.#read(folder);
    }
    return this.#entries.splice(-BATCH_SIZE);
  }

  #read(folder: Reached): void {
    const { entry, selection } = folder;
    for (const name of unlessGone(() => fs.readdirSync(entry.path)) ?? []) {
      const child = reach(selection, childOf(entry.path, name), folder);
      // A search that picks files is not after those of git.
      const isSpared = name === ".git" && (!child?.isMeant || selection.pickedAtRunTime);
      if (child && !isSpared) this.#entries.push(child);
    }
  }
}

function byRepository(all: Reached[], repositories: Repositories): Batch[] {
  const batches = new Map<Repository | undefined, Batch>();
  for (const one of all) {
    const repository = repositories.around(paths.dirname(one.entry.path));
    const batch = batches.get(repository) ?? { repository, reached: [] };
    batch.reached.push(one);
    batches.set(repository, batch);
  }
  return [...batches.values()];
}
