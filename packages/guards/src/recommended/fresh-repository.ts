// A repository that the line itself makes, as for an experiment, holds nobody's work.
import type { AnalysedCommand, Analysis, FileEffect } from "@codex-kit/hooks/files";
import { lineOf, textsOf } from "../commands.js";
import { kindOnDisk } from "../paths.js";

/** Whether this use of git works in a folder that the same line has made. */
export function isInFreshRepository(call: Analysis, git: AnalysedCommand): boolean {
  const before = call.commands.slice(0, Math.max(0, call.commands.indexOf(git)));
  const makesRepository = before.some((one) => /^git (init|clone)\b/.test(lineOf(one)));
  // The stand-in for a name that `mktemp` makes up has Xs.
  const isFresh = ({ path, covers, exists }: FileEffect): boolean =>
    path !== undefined &&
    (path.includes("XXX") || (makesRepository && covers !== "path" && !exists));

  const changed = call.effects.filter((one) => one.command === git && one.kind !== "read");
  if (changed.length > 0) return changed.every(isFresh);
  const namesRepository = textsOf(git.args).some((text) => /^(-C|--git-dir)/.test(text));
  return makesRepository && !namesRepository && hasEnteredNewFolder(call, before);
}

function hasEnteredNewFolder({ cwd }: Analysis, before: AnalysedCommand[]): boolean {
  const changes = before.filter(({ name }) => /^(cd|pushd|popd)$/.test(name));
  const folder = changes.length === 1 ? changes[0]?.args[0] : undefined;
  if (!folder) return false;
  if (!folder.known) return before.some(({ name }) => name === "mktemp");
  const path = process.getBuiltinModule("node:path").resolve(cwd, folder.text);
  return folder.text !== "-" && kindOnDisk(path) === undefined;
}
