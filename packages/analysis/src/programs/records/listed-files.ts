// The files that `ls` and `git ls-files` print, for a command that is given their output.
import type { Command } from "../../model/command.js";
import { isGiven } from "../../model/options.js";
import type { ShellWord } from "../../model/types.js";
import { piecesOf, wholeSourcesOf, wordFrom } from "../../model/words.js";
import type { ProgramEffect } from "../types.js";
import { HERE } from "./effects.js";

/** A longer pipeline picks its files with more care than we can follow. */
const MAX_FILTERS = 4;

/** These pass on every name that they are given. */
const KEEPS_NAMES = ["cat", "sort", "tac", "tee", "tr", "uniq"];

/** A word for the files that a command lists, if it lists them in a plain way. */
export function filesListedBy(command: Command): ShellWord | undefined {
  if (command.canonicalName === "ls") return listedByLs(command);
  return listsTracked(command) && command.operands.length > 0
    ? foundIn(command.operands)
    : undefined;
}

/**
 * What is deleted by way of a listing, as in `rm -r $(ls)` or `ls | grep -v keep | xargs rm -r`.
 * Where a filter or git's index spares some names, the effect is in doubt.
 */
export function deletionOfListed(effect: ProgramEffect): ProgramEffect | undefined {
  let stage = wholeSourcesOf(effect.file).at(-1);
  let { doubt } = effect;
  for (let filters = 0; stage && filters <= MAX_FILTERS; filters++) {
    if (listsTracked(stage) && stage.operands.length === 0) {
      return { ...effect, file: HERE, covers: "contents", recursive: true, doubt: "pipeline" };
    }
    const file = filesListedBy(stage);
    if (file) return { ...effect, file, doubt };
    if (sparesSomeNames(stage)) doubt = "pipeline";
    else if (!KEEPS_NAMES.includes(stage.canonicalName)) return undefined;
    stage = stage.stdin.from.at(-1);
  }
  return undefined;
}

function sparesSomeNames(command: Command): boolean {
  const searches = ["grep", "egrep", "fgrep", "rg"].includes(command.canonicalName);
  return searches && isGiven(command, "--invert-match");
}

/** `ls` alone gives the names that `*` matches, and `ls db/*.sql` those that its glob matches. */
function listedByLs(command: Command): ShellWord | undefined {
  const onlyPrintsNames = command.options.every(({ names }) => /^-[1aAdrtS]$/.test(names[0] ?? ""));
  const [operand = HERE, other] = command.operands;
  if (!onlyPrintsNames || other) return undefined;
  // For a folder, `ls` prints the names inside it, and those do not lead there.
  const listsOperand = isGiven(command, "-d") || /\.\w+$/.test(operand.text);
  if (listsOperand)
    return piecesOf(operand).some(({ kind }) => kind === "glob") ? operand : undefined;
  if (!/^\.\/?$/.test(operand.text)) return undefined;
  return wordFrom([{ kind: "glob", text: "*", matchesHidden: isGiven(command, "-a", "-A") }]);
}

function listsTracked({ canonicalName, subcommands, options }: Command): boolean {
  const isListing = canonicalName === "git" && subcommands[0] === "ls-files";
  return (
    isListing && options.every(({ names }) => names.includes("-z") || names.includes("--no-pager"))
  );
}

/** We take all the files in these folders to be tracked. */
function foundIn(folders: ShellWord[]): ShellWord | undefined {
  const arePlain = folders.every(({ known, text }) => known && /^[\w./-]+$/.test(text));
  return arePlain
    ? wordFrom([{ kind: "found", text: "{}", folders, isFiltered: false }])
    : undefined;
}
