// Lifts a rule for some paths. The rule is shown the call without what it does to those paths, so
// no rule needs to know of exceptions.
import { type Action, type Analysis, matchesFile, type NamedFile } from "@codex-kit/hooks/files";
import { gitRootOf } from "@codex-kit/protocol/internal";
import type { Rule } from "./rule.js";

interface NarrowedRule extends Rule {
  exceptedPaths?: string[];
}

/** The globs for which a rule is lifted. */
export function exceptedPathsOf(rule: NarrowedRule): string[] {
  return rule.exceptedPaths ?? [];
}

export function exceptIn(rule: Rule, globs: string[]): NarrowedRule {
  const { check, prepare } = rule;
  return {
    ...rule,
    exceptedPaths: [...exceptedPathsOf(rule), ...globs],
    check: (call, context) => check(withoutPaths(call, globs), context),
    prepare: prepare && ((call, context) => prepare(withoutPaths(call, globs), context)),
  };
}

/** Whether a path matches by itself. A folder does not match just because a file in it does. */
function isMatchingPath(call: Analysis, path: string, globs: string[]): boolean {
  const file = { word: path, path, covers: "path", recursive: false } as const;
  return matchesFile(call, file, globs) === "yes";
}

/** A folder matches if a file of any name in it would, as `infra/prod` does for `infra/prod/**`. */
export function isMatchingFolder(call: Analysis, folder: string, globs: string[]): boolean {
  return isMatchingPath(call, `${folder}/any name`, globs);
}

function withoutPaths(call: Analysis, globs: string[]): Analysis {
  const isJudged = (file: NamedFile): boolean => !isExcepted(call, file, globs);
  return {
    ...call,
    effects: call.effects.filter(isJudged),
    mentions: call.mentions.filter(isJudged),
    texts: call.texts.filter(
      ({ path }) => path === undefined || !isMatchingPath(call, path, globs),
    ),
    actions: call.actions.flatMap((action) => restOf(call, action, globs)),
  };
}

/** A link is excepted only if the file that it leads to is, so that it cannot widen the exception. */
function isExcepted(call: Analysis, file: NamedFile, globs: string[]): boolean {
  const path = file.realPath ?? file.path;
  if (path === undefined) return false;
  return isMatchingPath(call, path, globs) || isMatchingFolder(call, path, globs);
}

/** An action that names no file goes by the folder in which it happens. */
function restOf(call: Analysis, action: Action, globs: string[]): Action[] {
  if (action.files.length > 0) {
    const files = action.files.filter((file) => !isExcepted(call, file, globs));
    return files.length === 0 ? [] : [{ ...action, files }];
  }
  const isInside = (folder: string | undefined): boolean =>
    folder !== undefined && isMatchingFolder(call, reachOf(action, folder), globs);
  return action.folders.length > 0 && action.folders.every(isInside) ? [] : [action];
}

/** A reset in a sub-folder takes the whole repository, whereas a clean stays in that folder. */
function reachOf(action: Action, folder: string): string {
  const takesRepository =
    action.kind === "discards"
      ? action.what !== "untracked"
      : action.kind === "overwrites-remote" || action.kind === "rewrites-history";
  return takesRepository ? (gitRootOf(folder) ?? folder) : folder;
}
