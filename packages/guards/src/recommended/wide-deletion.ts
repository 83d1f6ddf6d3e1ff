// Rules for deleting, moving or re-owning far more than a task can need.
import type { Analysis, FileEffect } from "@codex-kit/hooks/files";
import { programOf } from "../commands.js";
import { doubtAboutUnnamed } from "../doubts.js";
import { comparable, nameOf, parentOf, pathsOf } from "../paths.js";
import { quote, quoteFile } from "../quote.js";
import type { RuleResult } from "../rule.js";
import {
  describeWideFolder,
  isCoreFolder,
  isHome,
  isVitalFile,
} from "../rules/support/wide-folders.js";
import { withComputedPath } from "./computed-paths.js";
import { variablesIn, wordThatMayBeEmpty } from "./empty-variables.js";
import { testsOfFind } from "./find-tests.js";

/** A glob that picks no name in particular: `*`, `.*`, `*.*`, `.[!.]*` or `!(spared)`. */
const ANY_NAME = /^(\.{0,2}(\[[!^]\.\]|\?+)?\*+(\.\*)?|!\(.*\))$/;

/** These leave a file in place, and destroy what it holds. */
const ERASERS = ["shred", "truncate"];

export function deletesWidely(call: Analysis): RuleResult {
  const effects = call.effects.filter(isDestructive).map((one) => withComputedPath(call, one));
  for (const effect of effects) {
    const target = wideTargetOf(call, effect);
    if (!target) continue;
    return `This would ${verbOf(effect)} ${target}. Name only the files or folders that the task needs.`;
  }
  const vital = call.effects.find(breaksSystem);
  if (vital) {
    return `The machine needs ${quoteFile(call, vital)} as it is, in order to start and to let anyone log in. Ask the user to make this change.`;
  }
  return doubtAboutUnnamed(effects.filter(({ recursive }) => recursive));
}

export function deletesWidelyIfEmpty(call: Analysis): RuleResult {
  for (const effect of call.effects.filter(isDestructive)) {
    const { pathIfEmpty } = effect;
    if (pathIfEmpty === undefined) continue;
    const ifEmpty = { ...effect, word: pathIfEmpty, path: pathIfEmpty, realPath: undefined };
    const target = wideTargetOf(call, ifEmpty);
    if (!target) continue;
    const word = wordThatMayBeEmpty(call, effect);
    if (word === undefined) continue;
    const advice = adviceOnEmpty(word, effect.command?.shell ?? call.shell);
    return `If a variable in ${quote(word)} is empty, this would ${verbOf(effect)} ${target}. ${advice}`;
  }
  return undefined;
}

function adviceOnEmpty(word: string, shell: Analysis["shell"]): string {
  if (shell === "powershell") {
    return "Write the path out, or test the variable first, as in `if ($name) { … }`.";
  }
  const [variable = "NAME"] = variablesIn(word);
  return `Write the path out, or use ${quote(`\${${variable}:?}`)}, which stops when it is empty.`;
}

/** Whether an effect deletes, moves or erases files, or changes the modes of a whole tree. */
function isDestructive({ kind, how, recursive, command }: FileEffect): boolean {
  const program = command ? programOf(command) : "";
  // What git deletes is a matter for the rules about git.
  if (program === "git") return false;
  if (how === "permissions" || program === "rmdir") return recursive;
  return kind === "delete" || (kind === "write" && ERASERS.includes(program));
}

function breaksSystem(effect: FileEffect): boolean {
  const { kind, how } = effect;
  const changesMode = how === "permissions";
  const replacesContent = how === undefined;
  if (kind !== "write" || !(changesMode || replacesContent)) return false;
  return pathsOf(effect).some((path) => isVitalFile(path) || (path === "/" && changesMode));
}

function verbOf({ how }: FileEffect): string {
  if (how === "permissions") return "change the mode or owner of";
  return how === "move" ? "move" : "delete";
}

/** Describes what the effect hits, such as "`/usr`, which is a system folder", if that is too much. */
function wideTargetOf(call: Analysis, effect: FileEffect): string | undefined {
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
  const tests = testsOfFind(effect);
  if (tests === undefined) return false;
  // Picking by age is a fair way to clear a temporary folder, but old files in a home still matter.
  const picksByAge = /^-[acm](time|min)$/;
  if (tests.length === 0) return true;
  return isHome(call, folder) && tests.every((test) => picksByAge.test(test));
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
