// A repository that the line itself makes, as for an experiment, holds nobody's work.
import type { AnalysedCommand, Analysis, FileEffect } from "@codex-kit/hooks/files";
import { lineOf, textsOf } from "../commands.js";
import { changesFolder, destinationOf } from "../folder-changes.js";
import { kindOnDisk } from "../paths.js";

/** Whether this use of git works in a folder that the same line has made. */
export function isInFreshRepository(call: Analysis, git: AnalysedCommand): boolean {
  const before = call.commands.slice(0, Math.max(0, call.commands.indexOf(git)));
  const makesRepository = before.some((one) => /^git (init|clone)\b/.test(lineOf(one)));
  const isFresh = ({ path, covers, exists }: FileEffect): boolean => {
    if (path === undefined) return false;
    const isNewFolder = covers !== "path" && !exists;
    return hasMadeUpName(path) || (makesRepository && isNewFolder);
  };

  const changed = call.effects.filter((one) => one.command === git && one.kind !== "read");
  if (changed.length > 0) return changed.every(isFresh);
  const namesRepository = textsOf(git.args).some((text) => /^(-C|--git-dir)/.test(text));
  return makesRepository && !namesRepository && hasEnteredNewFolder(call, before);
}

/** The stand-in for a name that `mktemp` makes up has Xs. Unlike a real name, it is not on disk. */
function hasMadeUpName(path: string): boolean {
  const upToLastXs = /^.*XXX[^\\/]*/s.exec(path)?.[0];
  return upToLastXs !== undefined && kindOnDisk(upToLastXs) === undefined;
}

function hasEnteredNewFolder({ cwd }: Analysis, before: AnalysedCommand[]): boolean {
  const [change, another] = before.filter(changesFolder);
  const folder = change && !another ? destinationOf(change) : undefined;
  if (!folder) return false;
  if (!folder.known) return before.some(({ name }) => name === "mktemp");
  const path = process.getBuiltinModule("node:path").resolve(cwd, folder.text);
  return folder.text !== "-" && kindOnDisk(path) === undefined;
}
