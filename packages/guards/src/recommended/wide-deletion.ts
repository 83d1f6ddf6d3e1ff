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
    if (pathIfEmpty === undefined || checksForEmpty(call, word)) continue;
    const ifEmpty = { ...effect, word: pathIfEmpty, path: pathIfEmpty, realPath: undefined };
    const target = wideTargetOf(call, ifEmpty);
    if (!target) continue;
    const safeForm =
      (effect.command?.shell ?? call.shell) === "powershell" ? "Join-Path" : "${NAME:?}";
    return `If a variable in ${quote(word)} is empty, this would ${verbOf(effect)} ${target}. Write the path out, or use \`${safeForm}\`, which stops when it is empty.`;
  }
  return undefined;
}

/** Whether the line has `set -u`, or tests a variable of this word, as in `[ -n "$OUT" ]`. */
function checksForEmpty({ commands }: Analysis, word: string): boolean {
  const variables = variablesIn(word);
  return commands.some(({ name, args }) => {
    if (name === "set") return args.some(({ text }) => /^(-[a-z]*u[a-z]*|nounset)$/.test(text));
    if (name !== "test" && name !== "[") return false;
    const tested = args.flatMap(({ text }) => variablesIn(text));
    return tested.some((variable) => variables.includes(variable));
  });
}

function variablesIn(text: string): string[] {
  return text.match(/(?<=\$\{?)\w+/g) ?? [];
}

function isSweeping({ kind, how, recursive, command }: FileEffect): boolean {
  // What git deletes is a matter for the rules about git.
  if (command && programOf(command) === "git") return false;
  if (how === "permissions") return recursive;
  return kind === "delete";
}

function verbOf({ how }: FileEffect): string {
  if (how === "permissions") return "change the mode or owner of";
  return how === "move" ? "move" : "delete";
}

/** Words for what the effect hits, if that is too much. */
function wideTargetOf(call: Analysis, effect: FileEffect): string | undefined {
  const globbed = folderOfWideGlob(effect);
  const covers = globbed === undefined ? effect.covers : "contents";
  for (const path of globbed === undefined ? pathsOf(effect) : [globbed]) {
    const description = describeWideFolder(call, path);
    if (!description) continue;
    const folder = `${quote(globbed ?? effect.path ?? effect.word)}, which is ${description}`;
    if (covers === "contents") return `all that is in ${folder}`;
    if (covers === "some" && isCoreFolder(path)) return `files throughout ${folder}`;
    if (covers === "path" && takesWholePath(effect, path)) return folder;
  }
  return undefined;
}

/** For a word such as `folder/.*`, the folder. The analysis itself sees this only for `folder/*`. */
function folderOfWideGlob({ word, path, glob, covers, recursive }: FileEffect): string | undefined {
  const match = path ?? glob;
  if (covers !== "path" || !recursive || match === undefined) return undefined;
  return ANY_NAME.test(nameOf(comparable(word))) ? parentOf(comparable(match)) : undefined;
}

/** Without recursion, only a file or an empty folder can be deleted. */
function takesWholePath({ recursive, how }: FileEffect, path: string): boolean {
  const isSystemFile = parentOf(path) !== "/" && isCoreFolder(parentOf(path));
  return recursive || how === "move" || isSystemFile;
}
