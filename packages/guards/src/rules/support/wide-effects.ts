// Finds the effects that delete, move or re-own far more than a task can need.
import { piecesOf } from "@codex-kit/analysis/internal";
import type { Analysis, FileEffect } from "@codex-kit/hooks/files";
import { comparable, nameOf, parentOf, pathsOf } from "../../paths.js";
import { quote } from "../../quote.js";
import { describeWideFolder, isCoreFolder, isHome } from "./wide-folders.js";

/** A glob that picks no name in particular: `*`, `.*`, `*.*`, `.[!.]*` or `!(spared)`. */
const ANY_NAME = /^(\.{0,2}(\[[!^]\.\]|\?+)?\*+(\.\*)?|!\(.*\))$/;

/** Whether an effect deletes, moves or erases files, or changes the modes of a whole tree. */
export function isDestructive({ kind, how, reach, recursive }: FileEffect): boolean {
  // What git deletes is a matter for the rules about git.
  if (reach === "repository" || reach === "empty-folder") return false;
  if (how === "permissions") return recursive;
  return kind === "delete" || reach === "erases";
}

export function verbOf({ how }: FileEffect): string {
  if (how === "permissions") return "change the mode or owner of";
  return how === "move" ? "move" : "delete";
}

/** Describes what the effect hits, such as "`/usr`, which is a system folder", if that is too much. */
export function wideTargetOf(call: Analysis, effect: FileEffect): string | undefined {
  if (isRenamedInPlace(effect)) return undefined;
  const globbed = folderOfWideGlob(effect);
  const covers = globbed === undefined ? effect.covers : "contents";
  for (const path of globbed === undefined ? pathsOf(effect) : [globbed]) {
    const description = describeWideFolder(call, path);
    if (!description) continue;
    const folder = `${quote(globbed ?? effect.path ?? effect.word)}, which is ${description}`;
    if (covers === "contents") return `all that is in ${folder}`;
    if (covers === "some" && isTooBroad(call, effect, path)) return `files throughout ${folder}`;
    if (covers === "path" && takesWholePath(effect, path)) return folder;
  }
  return undefined;
}

/** As in `for f in *; do mv "$f" "$f.txt"; done`, where each file gets a name of its own. */
function isRenamedInPlace({ how, word, command }: FileEffect): boolean {
  if (how !== "move" || word !== "*" || !command) return false;
  const destination = command.args.at(-1);
  const isInLoop = command.args.every(({ splits }) => !splits);
  return isInLoop && destination?.known === false && !destination.text.includes("/");
}

/** Whether a search that picks only some files of a wide folder still takes too many. */
function isTooBroad(call: Analysis, effect: FileEffect, folder: string): boolean {
  if (isCoreFolder(folder)) return true;
  if (effect.glob !== undefined || effect.how === "permissions") return false;
  const [piece] = effect.argument ? piecesOf(effect.argument) : [];
  const picks = piece?.kind === "found" ? piece.picks : undefined;
  // Picking by age is a fair way to clear a temporary folder, but old files in a home still matter.
  return picks === "nearly-all" || (picks === "by-age" && isHome(call, folder));
}

/** For a word such as `folder/.*`, the folder. The analysis itself sees this only for `folder/*`. */
function folderOfWideGlob(effect: FileEffect): string | undefined {
  const { word, path, glob, covers, recursive, how } = effect;
  // `mv !(app) app` is the usual way to move a project into a folder of its own.
  if (how === "move" && word.startsWith("!(")) return undefined;
  const match = path ?? glob;
  if (covers !== "path" || !recursive || match === undefined) return undefined;
  // A quoted `*` is a name like any other.
  if (path?.endsWith("*")) return undefined;
  return ANY_NAME.test(nameOf(comparable(word))) ? parentOf(comparable(match)) : undefined;
}

/** Without recursion, only a file or an empty folder can be deleted. */
function takesWholePath({ recursive, how }: FileEffect, path: string): boolean {
  const isSystemFile = parentOf(path) !== "/" && isCoreFolder(parentOf(path));
  return recursive || how === "move" || isSystemFile;
}
