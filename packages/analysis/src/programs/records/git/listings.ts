// Programs that discard work by acting on what git has printed, as in `git diff | patch -R`.
import type { ProgramAction } from "../../../model/action.js";
import type { Command } from "../../../model/command.js";
import { isGiven } from "../../../model/options.js";
import type { ShellWord } from "../../../model/types.js";
import { sourcesOf } from "../../../model/words.js";
import type { Invocation } from "../../types.js";
import { isWholeTree, pathspecs, splitAtDashes } from "./paths.js";

/** A longer pipeline picks its lines with more care than we can follow. */
const MAX_STAGES = 5;

/** The stages of the pipeline whose output is in this word, from first to last. */
export function pipelineBehind(word: ShellWord): Command[] {
  return pipelineEndingIn(sourcesOf(word).at(-1));
}

function pipelineEndingIn(last: Command | undefined): Command[] {
  const stages: Command[] = [];
  for (let stage = last; stage; stage = stage.stdin.from.at(-1)) {
    if (stages.length === MAX_STAGES) return [];
    stages.unshift(stage);
    // git starts a pipeline even if it stands in a loop that is fed by another one.
    if (stage.canonicalName === "git") break;
  }
  return stages;
}

function isGit(command: Command | undefined, subcommand: string): command is Command {
  return command?.canonicalName === "git" && command.subcommands[0] === subcommand;
}

/** As in `git branch --merged | grep -v main | xargs git branch -D`, which loses no commit. */
export function listsMergedBranches(word: ShellWord): boolean {
  const [listing] = pipelineBehind(word);
  return isGit(listing, "branch") && isGiven(listing, "--merged");
}

/** For a program that deletes its operands. `git ls-files --others | xargs rm` is a clean. */
export function removingUntracked({ operands }: Invocation): ProgramAction[] {
  for (const operand of operands) {
    const [listing, ...filters] = pipelineBehind(operand);
    if (!listing?.operands.every(isWholeTree) || !filters.every(keepsAllUntracked)) continue;
    const clean = { kind: "discards", what: "untracked" } as const;
    if (isGit(listing, "ls-files") && isGiven(listing, "--others")) {
      const includesIgnored = isGiven(listing, "-i") || !isGiven(listing, "--exclude-standard");
      return [{ ...clean, includesIgnored }];
    }
    // Without a filter, the lines of a status are not paths.
    if (isGit(listing, "status") && filters.length > 0) {
      return [{ ...clean, includesIgnored: isGiven(listing, "--ignored") }];
    }
  }
  return [];
}

/** Whether a filter only reshapes the lines of a listing, or picks those that start with `??`. */
function keepsAllUntracked(filter: Command): boolean {
  const program = filter.canonicalName;
  const expression = filter.args.at(-1)?.text ?? "";
  if (["grep", "egrep", "fgrep", "rg"].includes(program)) {
    return /^\^?(\\?\?){1,2} ?$/.test(expression) && !isGiven(filter, "--invert-match");
  }
  if (program !== "awk" && program !== "sed") {
    return ["cat", "cut", "sort", "tee", "tr", "uniq"].includes(program);
  }
  const picksUntracked = /\?\\?\?/.test(expression);
  const takesEveryLine = /^(\{ ?print|s\W)/.test(expression) && !isGiven(filter, "-n");
  return picksUntracked || takesEveryLine;
}

/** For a program that applies a diff, from `files` or else from its stdin. */
export function revertingDiff(call: Invocation, files: ShellWord[]): ProgramAction[] {
  const source = files.flatMap(sourcesOf).at(-1) ?? call.stdin.from.at(-1);
  const [diff] = pipelineEndingIn(source);
  const isDiff = ["diff", "diff-files", "diff-index"].some((name) => isGit(diff, name));
  // The index keeps what `git diff --cached` shows.
  if (!diff || !isDiff || isGiven(diff, "--cached", "--no-index")) return [];
  if (call.has("--reverse") === isGiven(diff, "-R")) return [];

  const { before, paths } = splitAtDashes(diff);
  if (before.some(({ text }) => /\w\.\.|\.\.\w|\^!/.test(text))) return [];
  return [
    {
      kind: "discards",
      what: "changes",
      how: "revert",
      targets: paths,
      files: pathspecs(paths ?? []),
      // A diff between two commits holds no uncommitted work.
      onlyIf: (kindOf) => before.filter((word) => kindOf(word) === "missing").length < 2,
    },
  ];
}
