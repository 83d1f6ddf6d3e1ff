// Finds the files that a call would delete or overwrite, and of which git has no copy.
import type { Analysis } from "@codex-kit/hooks/files";
import { attempt, count, fs, isInside, paths } from "@codex-kit/protocol/internal";
import { Caches, isTemporary } from "./disposable.js";
import type { Entry } from "./entry.js";
import { withoutCommitted } from "./git/committed.js";
import { ignoredAmong, ignoredIn } from "./git/ignored.js";
import { type Repositories, type Repository, repositoriesOf } from "./git/repository.js";
import { changesIn } from "./git/uncommitted.js";
import { lossOfRepository } from "./git/whole-repository.js";
import type { Limits } from "./limits.js";
import { type Clock, isObstacle, TooLarge } from "./obstacle.js";
import type { Selection } from "./selections.js";
import { filesOf, sizeOf } from "./store/layout.js";
import { type Reached, reach, walk } from "./walk.js";
import { sizeText } from "./wording.js";

/** Guesses may take this share of a call's limits, and this many milliseconds. */
const SHARE_FOR_GUESSES = 0.1;
const TIME_FOR_GUESSES = 3000;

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

/** Adds as many of the files that the call only may destroy as can be had cheaply. */
export function withGuesses(
  sure: Unsaved,
  guesses: Selection[],
  settings: SurveySettings,
): Unsaved {
  if (guesses.length === 0) return sure;
  const { limits, clock } = settings;
  const entries = new Map(sure.entries.map((entry) => [entry.path, entry]));
  const sureFiles = filesOf(sure.entries);
  let files = Math.min(limits.maxFiles * SHARE_FOR_GUESSES, limits.maxFiles - sureFiles.length);
  let bytes = Math.min(limits.maxBytes * SHARE_FOR_GUESSES, limits.maxBytes - sizeOf(sureFiles));
  let { hasDeletion } = sure;

  const end = Date.now() + Math.min(TIME_FOR_GUESSES, clock.timeLeft() / 2);
  const hurried = { ...settings, clock: { timeLeft: () => end - Date.now() } };
  try {
    for (const { entry, selection } of new Survey(hurried, "frugal").unsavedIn(guesses)) {
      if (files < 1) break;
      if (entry.kind === "folder" || entries.has(entry.path)) continue;
      if (entry.size > bytes || !isReadable(entry)) continue;
      entries.set(entry.path, entry);
      files--;
      bytes -= entry.size;
      hasDeletion ||= selection.fate === "deleted";
    }
  } catch (error) {
    if (!isObstacle(error)) throw error;
  }
  return { entries: sorted(entries), hasDeletion };
}

function isReadable({ kind, path }: Entry): boolean {
  return kind === "link" || attempt(() => fs.accessSync(path, fs.constants.R_OK) ?? true) === true;
}

function sorted(entries: Map<string, Entry>): Entry[] {
  return [...entries.values()].sort((first, second) => (first.path < second.path ? -1 : 1));
}

/**
 * A frugal survey gives up three things that are not worth a deny: folders such as `node_modules`
 * where no git says that they are ignored, data among a build's output, and the ignored files that
 * a search through a whole repository only might pick.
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
    for (const reached of this.unsavedIn(selections)) this.#add(reached);
    const entries = this.#files === 0 ? [] : sorted(this.#entries);
    return { entries, hasDeletion: this.#hasDeletion };
  }

  /** The folders that are meant, and the files of which git has no copy. Some may come twice. */
  *unsavedIn(selections: Selection[]): Generator<Reached> {
    const { call, clock } = this.#settings;
    const repositories = this.#repositories;
    // A loop or a long line may give the same selection many times.
    const distinct = new Map(selections.map((one) => [JSON.stringify(one), one]));
    const kept = [...distinct.values()].filter(({ path }) => !isTemporary(call, path));
    const starts = kept.flatMap((selection) => this.#startsOf(selection));
    const skips = (entry: Entry): boolean => this.#isExpendable(entry);

    const surroundings = { repositories, skips, isFrugal: this.#isFrugal, clock };
    for (const { repository, reached } of walk(starts, surroundings)) {
      const meant = reached.filter(({ isMeant }) => isMeant);
      const files = filesOf(meant.map(({ entry }) => entry));
      const unsaved = new Set(repository ? withoutCommitted(repository, files) : files);
      yield* meant.filter(({ entry }) => entry.kind === "folder" || unsaved.has(entry));
    }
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
    const isIgnored = (): boolean =>
      !isAtRoot && ignoredAmong(repository, [repository.nameOf(path)]).size > 0;
    if (selection.among) return isIgnored() ? inFolder() : listedByGit(repository, selection);
    if (!isAnywhere && !(isAtRoot && this.#isFrugal)) return inFolder();
    const wholeTree = { ...selection, path: repository.root };
    const changed = changesIn(repository).flatMap((change) => reach(wholeTree, change.path) ?? []);
    // A command that runs in an ignored folder is most likely after the files there.
    return isIgnored() ? [...changed, ...inFolder()] : changed;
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

  #add({ entry, selection }: Reached): void {
    if (entry.kind === "folder") {
      this.#entries.set(entry.path, entry);
      return;
    }
    this.#hasDeletion ||= selection.fate === "deleted";
    if (!this.#entries.has(entry.path)) this.#addFile(entry);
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

function listedByGit(repository: Repository, selection: Selection): Reached[] {
  const pathspecs = [`:(literal)${selection.path}`];
  const changed = changesIn(repository, { pathspecs }).map(({ path }) => path);
  const ignored = selection.among === "unsaved" ? ignoredIn(repository, pathspecs) : [];
  return [...changed, ...ignored].flatMap((path) => reach(selection, path) ?? []);
}
