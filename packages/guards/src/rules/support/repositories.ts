// A repository that the line itself makes, as for an experiment, holds nobody's work.
import type { Discards } from "@codex-kit/analysis";
import { diskOf } from "@codex-kit/analysis/internal";
import type { Action, Analysis } from "@codex-kit/hooks/files";
import { isInside } from "@codex-kit/protocol/internal";
import { comparable, isScratch } from "../../paths.js";
import { remembered } from "../../remembered.js";
import { type ActionOf, actionsOf } from "./actions.js";

/** Past this many, a folder that the line makes is taken to hold someone's work. */
const MAX_NEW_FOLDERS = 100;

/** The actions that discard this, apart from those in a repository that holds nobody's work. */
export function discardsOf(call: Analysis, what: Discards["what"]): ActionOf<"discards">[] {
  const discards = actionsOf(call, "discards").filter((action) => action.what === what);
  return discards.filter((action) => !isInNewRepository(call, action));
}

/** Whether both the repository and the working tree of an action are made by the same line. */
export function isInNewRepository(call: Analysis, action: Action): boolean {
  // A copy or a worktree has files of its own, but may share its branches and its stash.
  const onlyTakesFiles =
    action.kind === "discards" && (action.what === "changes" || action.what === "untracked");
  const isNew = (folder: string | undefined): boolean => {
    if (folder === undefined) return false;
    if (isMadeByLine(call, "repository", folder)) return true;
    return onlyTakesFiles && (isMadeByLine(call, "worktree", folder) || isNewScratch(call, folder));
  };
  return [...action.folders, ...action.command.folders].every(isNew);
}

const newFoldersOf = /*@__PURE__*/ remembered((call: Analysis) => {
  const folders = actionsOf(call, "creates").flatMap(({ what, files }) => {
    return files.flatMap(({ path }) => (path === undefined ? [] : [{ what, path }]));
  });
  const disk = diskOf(call);
  return folders.slice(0, MAX_NEW_FOLDERS).filter(({ path }) => disk.kindOf(path) === "missing");
});

export function isMadeByLine(
  call: Analysis,
  what: "repository" | "worktree",
  path: string,
): boolean {
  return newFoldersOf(call).some((folder) => folder.what === what && isInside(path, folder.path));
}

/** A temporary folder that is not there yet, as one from `mktemp`, can only come to hold copies. */
function isNewScratch(call: Analysis, path: string): boolean {
  if (!isScratch(call, comparable(path)) || diskOf(call).kindOf(path) !== "missing") return false;
  return !movedOrLinkedTo(call).some((destination) => isInside(path, destination));
}

const movedOrLinkedTo = /*@__PURE__*/ remembered(({ effects }: Analysis) => {
  const arrivals = effects.filter(
    ({ kind, how }) => kind === "write" && (how === "move" || how === "link"),
  );
  return arrivals.flatMap(({ path }) => path ?? []).slice(0, MAX_NEW_FOLDERS);
});
