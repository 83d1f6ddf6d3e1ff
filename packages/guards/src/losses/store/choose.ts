// What the arguments of `codex-kit undo` stand for. The guard asks this too, to judge the model's undo.
import {
  ancestors,
  inRealFolder,
  isInside,
  paths,
  projectRoot,
  realPathOf,
} from "@codex-kit/protocol/internal";
import { Obstacle } from "../obstacle.js";
import { readSave, readSaves, type Save, type SavedEntry } from "./layout.js";

/** The saves of the project around a folder, with the newest first. */
export function savesOfProject(folder: string): Save[] {
  const root = realPathOf(projectRoot(folder));
  return readSaves().filter(({ project }) => realPathOf(project) === root);
}

/**
 * It throws an `Obstacle` if the arguments name something that was not saved.
 *
 * @param operands An id unless `isLast`, and then any paths, which start from `folder`.
 */
export function chooseEntries(
  operands: string[],
  isLast: boolean,
  folder: string,
): { save: Save; entries: SavedEntry[] } {
  const [id = ""] = operands;
  const save = isLast ? savesOfProject(folder)[0] : readSave(id.toLowerCase());
  if (!save) throw new Obstacle(isLast ? "this project has no save" : `there is no save ${id}`);

  const names = isLast ? operands : operands.slice(1);
  if (names.length === 0) return { save, entries: save.entries };
  const chosen = names.flatMap((name) => entriesAt(save, name, folder));
  // The folders on the way to them come along, so that a private one is private again.
  const way = new Set(chosen.flatMap(({ path }) => ancestors(path)));
  return { save, entries: save.entries.filter(({ path }) => way.has(path)) };
}

function entriesAt(save: Save, name: string, folder: string): SavedEntry[] {
  const path = paths.resolve(realPathOf(folder), name);
  // A save holds paths with no link among their folders, and the user's path may have one.
  const realPath = inRealFolder(path);
  const entries = save.entries.filter((entry) => {
    return isInside(entry.path, path) || isInside(entry.path, realPath);
  });
  if (entries.length === 0) throw new Obstacle(`the save ${save.id} does not hold ${name}`);
  return entries;
}
