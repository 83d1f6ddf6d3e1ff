// Finds the files that a call would delete or overwrite, and of which git has no copy.
import type { Analysis } from "@codex-kit/hooks/files";
import { count, isInside, paths } from "@codex-kit/protocol/internal";
import { Caches, isTemporary } from "./disposable.js";
import type { Entry } from "./entry.js";
import { withoutCommitted } from "./git/committed.js";
import { ignoredAmong } from "./git/ignored.js";
import { type Repositories, repositoriesOf } from "./git/repository.js";
import { changesIn } from "./git/uncommitted.js";
import { lossOfRepository } from "./git/whole-repository.js";
import type { Limits } from "./limits.js";
import { type Clock, TooLarge } from "./obstacle.js";
import type { Selection } from "./selections.js";
import { filesOf } from "./store/layout.js";
import { type Batch, type Reached, reach, walk } from "./walk.js";
import { sizeText } from "./wording.js";

/** What is to be saved before a call runs. */
export interface Unsaved {
  /** The files and links, and the folders that go with them. It is empty if no file is lost. */
  entries: Entry[];
  /** Whether any of them is deleted or discarded, and not only overwritten. */
  hasDeletion: boolean;
}

export interface SurveySettings {
  call: Analysis;
  limits: Limits;
  clock: Clock;
}

/** It throws an `Obstacle`, or an error of the file system, if the files cannot all be saved. */
export function findUnsaved(selections: Selection[], settings: SurveySettings): Unsaved {
  try {
    return new Survey(settings, "thorough").of(selections);
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    return new Survey(settings, "frugal").of(selections);
  }
}

/**
 * A frugal survey gives up two things that are not worth a deny: folders such as `node_modules`
 * where no git says that they are ignored, and the ignored files that a search through a whole
 * repository only might pick.
 */
class Survey {
  readonly #settings: SurveySettings;
  readonly #isFrugal: boolean;
  readonly #repositories: Repositories;
  readonly #caches: Caches;
  readonly #entries = new Map<string, Entry>();
  #files = 0;
  #bytes = 0;
  #hasDeletion = false;

  constructor(settings: SurveySettings, manner: "thorough" | "frugal") {
    this.#settings = settings;
    this.#isFrugal = manner === "frugal";
    this.#repositories = repositoriesOf(settings.clock);
    this.#caches = new Caches(settings.call.roots, this.#isFrugal);
  }

  of(selections: Selection[]): Unsaved {
    const { call, clock } = this.#settings;
    const repositories = this.#repositories;
    // A loop or a long line may give the same selection many times.
    const distinct = new Map(selections.map((one) => [JSON.stringify(one), one]));
    const kept = [...distinct.values()].filter(({ path }) => !isTemporary(call, path));
    const starts = kept.flatMap((selection) => this.#startsOf(selection));
    const skips = (entry: Entry): boolean => this.#isExpendable(entry);
    for (const batch of walk(starts, { repositories, skips, clock })) this.#add(batch);

    const entries = this.#files === 0 ? [] : [...this.#entries.values()];
    entries.sort((first, second) => (first.path < second.path ? -1 : 1));
    return { entries, hasDeletion: this.#hasDeletion };
  }

  #startsOf(selection: Selection): Reached[] {
    const { path, pickedAtRunTime } = selection;
    const repository = pickedAtRunTime && this.#repositories.around(path);
    const inFolder = (): Reached[] => [reach(selection, path) ?? []].flat();
    const isAnywhere = pickedAtRunTime === "anywhere";
    // With no git, the folder stands for the project. A whole home is not one.
    if (!repository)
      return isAnywhere && isInside(this.#settings.call.home, path) ? [] : inFolder();

    const isAtRoot = repository.root === path;
    if (!isAnywhere && !(isAtRoot && this.#isFrugal)) return inFolder();
    const wholeTree = { ...selection, path: repository.root };
    const changed = changesIn(repository).flatMap((change) => reach(wholeTree, change.path) ?? []);
    // A command that runs in an ignored folder is most likely after the files there.
    const isIgnored = !isAtRoot && ignoredAmong(repository, [repository.nameOf(path)]).size > 0;
    return isIgnored ? [...changed, ...inFolder()] : changed;
  }

  #isExpendable({ kind, path }: Entry): boolean {
    if (this.#caches.holds(kind === "folder" ? path : paths.dirname(path))) return true;
    if (paths.basename(path) !== ".git") return false;
    // In a worktree or a submodule, this file only says where the repository is.
    if (kind !== "folder") return kind === "file";
    // A clone that holds nothing of its own can be made again.
    const repository = this.#repositories.around(paths.dirname(path));
    return repository !== undefined && lossOfRepository(repository) === undefined;
  }

  #add({ repository, reached }: Batch): void {
    const meant = reached.filter(({ isMeant }) => isMeant);
    const files = filesOf(meant.map(({ entry }) => entry));
    const unsaved = new Set(repository ? withoutCommitted(repository, files) : files);
    for (const { entry, selection } of meant) {
      if (entry.kind === "folder") this.#entries.set(entry.path, entry);
      if (!unsaved.has(entry)) continue;
      this.#hasDeletion ||= selection.fate === "deleted";
      if (!this.#entries.has(entry.path)) this.#addFile(entry);
    }
  }

  #addFile(entry: Entry): void {
    const { maxFiles, maxBytes } = this.#settings.limits;
    this.#entries.set(entry.path, entry);
    this.#files++;
    this.#bytes += entry.size;
    if (this.#files > maxFiles) throw new TooLarge(`more than ${count(maxFiles, "file")}`);
    if (this.#bytes > maxBytes) throw new TooLarge(`more than ${sizeText(maxBytes)} of files`);
  }
}
