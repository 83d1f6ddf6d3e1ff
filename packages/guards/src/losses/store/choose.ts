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
 * @param operands An id, paths that start from `folder`, or an id and then paths.
 */
export function chooseEntries(
  operands: string[],
  isLast: boolean,
  folder: string,
): { save: Save; entries: SavedEntry[] } {
  const [first = "", ...others] = operands;
  const named = isLast ? undefined : readSave(first.toLowerCase());
  const names = named ? others : operands;
  const save = named ?? newestSaveOf(names, folder);

  if (names.length === 0) return { save, entries: save.entries };
  const chosen = names.flatMap((name) => {
    const entries = entriesAt(save, name, folder);
    if (entries.length === 0) throw new Obstacle(`the save ${save.id} does not hold ${name}`);
    return entries;
  });
  // The folders on the way to them come along, so that a private one is private again.
  const way = new Set(chosen.flatMap(({ path }) => ancestors(path)));
  return { save, entries: save.entries.filter(({ path }) => way.has(path)) };
}

/** With no paths, that is the project's newest save. */
function newestSaveOf(names: string[], folder: string): Save {
  const saves = names.length === 0 ? savesOfProject(folder) : readSaves();
  const save = saves.find((one) => names.every((name) => entriesAt(one, name, folder).length > 0));
  if (save) return save;
  if (names.length === 0) throw new Obstacle("this project has no save");
  const held = names.length === 1 ? "that path" : "all of these paths";
  throw new Obstacle(`there is no save ${names[0]}, and none that holds ${held}`);
}

function entriesAt(save: Save, name: string, folder: string): SavedEntry[] {
  const path = paths.resolve(realPathOf(folder), name);
  // A save holds paths with no link among their folders, and the user's path may have one.
  const realPath = inRealFolder(path);
  return save.entries.filter((entry) => {
    return isInside(entry.path, path) || isInside(entry.path, realPath);
  });
}
