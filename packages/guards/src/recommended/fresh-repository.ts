// A repository that the line itself makes, as for an experiment, holds nobody's work.
import type { AnalysedCommand, Analysis, FileEffect } from "@codex-kit/hooks/files";
import { textsOf } from "../commands.js";
import { type EarlierCommands, summaryBefore } from "../earlier-commands.js";
import { effectsOf } from "../effects.js";
import { destinationOf } from "../folder-changes.js";
import { kindOnDisk } from "../paths.js";

/** Whether this use of git works in a folder that the same line has made. */
export function isInFreshRepository(call: Analysis, git: AnalysedCommand): boolean {
  const before = summaryBefore(call, git);
  const { makesRepository } = before;
  const isFresh = ({ path, covers, exists }: FileEffect): boolean => {
    if (path === undefined) return false;
    const isNewFolder = covers !== "path" && !exists;
    return hasMadeUpName(path) || (makesRepository && isNewFolder);
  };

  const changed = effectsOf(call, git).filter(({ kind }) => kind !== "read");
  if (changed.length > 0) return changed.every(isFresh);
  const namesRepository = textsOf(git.args).some((text) => /^(-C|--git-dir)/.test(text));
  return makesRepository && !namesRepository && hasEnteredNewFolder(call, before);
}

/** The stand-in for a name that `mktemp` makes up has Xs. Unlike a real name, it is not on disk. */
function hasMadeUpName(path: string): boolean {
  const upToLastXs = /^.*XXX[^\\/]*/s.exec(path)?.[0];
  return upToLastXs !== undefined && kindOnDisk(upToLastXs) === undefined;
}

function hasEnteredNewFolder({ cwd }: Analysis, before: EarlierCommands): boolean {
  const change = before.folderChanges === 1 ? before.lastFolderChange : undefined;
  const folder = change && destinationOf(change);
  if (!folder) return false;
  if (!folder.known) return before.runsMktemp;
  const path = process.getBuiltinModule("node:path").resolve(cwd, folder.text);
  return folder.text !== "-" && kindOnDisk(path) === undefined;
}
