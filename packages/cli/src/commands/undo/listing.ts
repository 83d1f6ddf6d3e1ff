import {
  filesOf,
  readSaves,
  type Save,
  savesOfProject,
  sizeOf,
  sizeText,
  storeFolder,
} from "@codex-kit/guards/internal";
import { localMinute } from "../../local-time.js";
import { table } from "../../text/layout.js";
import { count, shortPath } from "../../text/phrases.js";

const MAX_PATHS_IN_ROW = 3;
const MAX_PATH_LINES = 20;

/** The saves, with the newest last, where it stays in view. */
export function describeSaves(cwd: string, isOfEveryProject: boolean): string[] {
  const saves = isOfEveryProject ? readSaves() : savesOfProject(cwd);
  if (saves.length === 0) {
    return [
      isOfEveryProject ? "There is no save." : "This project has no save. --all lists others.",
    ];
  }
  return [
    `${count(saves.length, "save")}, in ${storeFolder()}:`,
    ...table(saves.toReversed().map((save) => rowOf(save, cwd))),
    "Restore one with `codex-kit undo ID`, or a part of it with `codex-kit undo ID PATH`.",
  ];
}

function rowOf({ id, time, entries }: Save, cwd: string): string[] {
  const files = filesOf(entries);
  const names = shownPaths(files, MAX_PATHS_IN_ROW, cwd).join(", ");
  return [id, localMinute(time), count(files.length, "file"), sizeText(sizeOf(files)), names];
}

export function pathLines(files: { path: string }[], cwd: string): string[] {
  return table(shownPaths(files, MAX_PATH_LINES, cwd).map((path) => [path]));
}

function shownPaths(files: { path: string }[], limit: number, cwd: string): string[] {
  const shown = files.slice(0, limit).map(({ path }) => shortPath(path, cwd));
  return files.length > limit ? [...shown, `and ${files.length - limit} more`] : shown;
}
