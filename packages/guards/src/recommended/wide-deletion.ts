// Rules for deleting, moving or re-owning far more than a task can need.
import type { Analysis, FileEffect } from "@codex-kit/hooks/files";
import { programOf } from "../commands.js";
import { doubtAboutUnnamed } from "../doubts.js";
import { comparable, nameOf, parentOf, pathsOf } from "../paths.js";
import { quote } from "../quote.js";
import type { RuleResult } from "../rule.js";
import { describeWideFolder, isCoreFolder } from "./wide-folders.js";

/** A glob that picks no name in particular: `*`, `.*`, `*.*` or `.[!.]*`. */
const ANY_NAME = /^\.{0,2}(\[[!^]\.\]|\?+)?\*+(\.\*)?$/;

export function deletesWidely(call: Analysis): RuleResult {
  const effects = call.effects.filter(isSweeping);
  for (const effect of effects) {
    const target = wideTargetOf(call, effect);
    if (!target) continue;
    return `This would ${verbOf(effect)} ${target}. Name only the files or folders that the task needs.`;
  }
  return doubtAboutUnnamed(effects.filter(({ recursive }) => recursive));
}

export function deletesWidelyIfEmpty(call: Analysis): RuleResult {
  for (const effect of call.effects.filter(isSweeping)) {
    const { pathIfEmpty, word } = effect;
    if (pathIfEmpty === undefined) continue;
    const target = wideTargetOf(call, { ...effect, path: pathIfEmpty, realPath: undefined });
    if (!target) continue;
    return `If a variable in ${quote(word)} is empty, this would ${verbOf(effect)} ${target}. Write the path out, or use \`\${NAME:?}\`, which stops when it is empty.`;
  }
  return undefined;
}

function isSweeping({ kind, how, recursive, covers, command }: FileEffect): boolean {
  // What git deletes is a matter for the rules about git.
  if (command && programOf(command) === "git") return false;
  if (how === "permissions") return recursive || covers !== "path";
  return kind === "delete";
}

function verbOf({ how }: FileEffect): string {
  if (how === "permissions") return "change the mode or owner of";
  return how === "move" ? "move" : "delete";
}

/** Words for what the effect hits, if that is too much. */
function wideTargetOf(call: Analysis, effect: FileEffect): string | undefined {
  const glob = effect.glob === undefined ? undefined : comparable(effect.glob);
  const globbedFolder = glob && ANY_NAME.test(nameOf(glob)) ? parentOf(glob) : undefined;

  for (const path of pathsOf(effect)) {
    const description = describeWideFolder(call, path);
    if (!description) continue;
    const folder = `${quote(effect.path ?? path)}, which is ${description}`;
    if (effect.covers === "path") {
      if (takesWholePath(effect, path)) return folder;
    } else if (takesAllContents(effect, path === globbedFolder)) {
      return `all that is in ${folder}`;
    } else if (effect.covers === "some" && isCoreFolder(path)) {
      return `files throughout ${folder}`;
    }
  }
  return undefined;
}

/** Without recursion, only a file or an empty folder can be deleted. */
function takesWholePath({ recursive, how }: FileEffect, path: string): boolean {
  const isSystemFile = parentOf(path) !== "/" && isCoreFolder(parentOf(path));
  return recursive || how === "move" || isSystemFile;
}

function takesAllContents({ covers, how, recursive }: FileEffect, picksAnyName: boolean): boolean {
  if (how === "permissions" && !recursive) return false;
  return covers === "contents" || picksAnyName;
}
