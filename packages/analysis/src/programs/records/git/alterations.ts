// What a command of git leaves different in its repository. The state on disk is the one before the
// line, so whoever judges a later command by that state must allow for these.
import type { Command } from "../../../model/command.js";
import { isGiven, valuesOf } from "../../../model/options.js";
import type { ShellWord } from "../../../model/types.js";
import { anyWord, known } from "../../../model/words.js";

export interface Alteration {
  /**
   * What becomes of the uncommitted work: it is `stashed`, with or without the untracked files, or
   * the command may make more of it, or make untracked what was tracked.
   */
  work?: "stashed" | "all-stashed" | "changed";
  /** Where it stages every change: in the whole tree, or in the folders in which it may run. */
  stages?: "tree" | Command["folders"];
  /** What it commits, unless that is only a part: all that is staged, or all tracked files. */
  commits?: "staged" | "tracked";
  /** The branch that is checked out afterwards. */
  switchesTo?: ShellWord;
  /** The commit whose files are checked out afterwards, if the line names it. */
  checksOut?: ShellWord;
  /** Whether the current branch ends on another commit. */
  movesBranch?: boolean;
  /** A commit at which another ref is made or left. */
  keeps?: ShellWord;
  /** The name of that ref. */
  keeper?: ShellWord;
  /** The branches or tags that it deletes, or puts on another commit. */
  replaces?: ShellWord[];
  /** What happens to other refs: remote-tracking ones are `fetched` or `pruned`, or any are `changed`. */
  refs?: "fetched" | "pruned" | "changed";
  /** Whether the stashes get other numbers. */
  shiftsStashes?: boolean;
}

const ANYTHING: Alteration = {
  work: "changed",
  switchesTo: /*@__PURE__*/ anyWord("some branch"),
  movesBranch: true,
  refs: "changed",
  shiftsStashes: true,
};

export function alterationOf(git: Command): Alteration {
  if (git.isReadOnly) return {};
  const [subcommand, second] = git.subcommands;
  const [first] = git.operands;
  switch (subcommand) {
    case "checkout":
    case "switch":
      return ofCheckout(git);
    case "reset":
      if (isGiven(git, "--hard")) return { movesBranch: first !== undefined, checksOut: first };
      return { work: "changed", movesBranch: first !== undefined };
    case "commit":
      return { movesBranch: true, commits: committedBy(git) };
    case "merge":
    case "cherry-pick":
    case "revert":
    case "am":
      return { movesBranch: true };
    case "rebase":
      return { movesBranch: true, switchesTo: git.operands[1] };
    case "pull":
    case "fetch":
      return {
        movesBranch: subcommand === "pull",
        refs: isGiven(git, "-p") ? "pruned" : "fetched",
      };
    case "remote":
      return second === "remove" || second === "rename" ? { refs: "changed" } : { refs: "pruned" };
    case "branch":
    case "tag":
      return ofNewRef(git);
    case "stash":
      return ofStash(git);
    case "add":
      return { work: "changed", stages: stagedBy(git) };
    case "rm":
    case "mv":
    case "apply":
    case "update-index":
      return { work: "changed" };
    case "restore":
      return isGiven(git, "--staged") && !isGiven(git, "--worktree") ? { work: "changed" } : {};
    default:
      return LEAVES_WORK_ALONE.includes(subcommand ?? "") ? {} : ANYTHING;
  }
}

/** These are not read-only, or not with every option. What they discard is an action of its own. */
const LEAVES_WORK_ALONE = [
  ...["status", "diff", "log", "show", "rev-parse", "ls-files", "ls-remote", "for-each-ref"],
  ...["clean", "push", "worktree", "submodule", "config", "gc", "clone", "init", "archive"],
];

function hasOnly({ options }: Command, allowed: string[]): boolean {
  return options.every(({ names }) => names.some((name) => allowed.includes(name)));
}

function stagedBy(git: Command): Alteration["stages"] {
  const [first, other] = git.operands;
  if (other || !hasOnly(git, ["-C", "-A", "--all", "-v", "--verbose"])) return undefined;
  if (first) return first.text === "." ? git.folders : undefined;
  return isGiven(git, "-A", "--all") ? "tree" : undefined;
}

function committedBy(git: Command): Alteration["commits"] {
  const allowed = "-C -a --all -m --message -q --quiet -n --no-verify -s --signoff".split(" ");
  if (git.operands.length > 0 || !hasOnly(git, allowed)) return undefined;
  return isGiven(git, "-a", "--all") ? "tracked" : "staged";
}

function ofCheckout(git: Command): Alteration {
  const [first] = git.operands;
  const [created] = valuesOf(git, "-b", "--create", "--orphan");
  if (created) {
    const keeps = first ? undefined : known("HEAD");
    return { switchesTo: created, checksOut: first, keeps, keeper: created };
  }
  if (isGiven(git, "-B", "--force-create")) return { ...ANYTHING, work: undefined };
  const namesFiles = git.effects.some(({ kind, isImplied }) => kind === "write" && !isImplied);
  if (namesFiles && git.subcommands[0] === "checkout") return {};
  return { switchesTo: first ?? ANYTHING.switchesTo, checksOut: first };
}

function ofNewRef(git: Command): Alteration {
  const { operands, options } = git;
  const isTag = git.subcommands[0] === "tag";
  if (isGiven(git, "--delete")) return isTag ? { replaces: operands } : {};
  if (!isTag && isGiven(git, "--move")) return { refs: "changed", switchesTo: ANYTHING.switchesTo };
  if (isGiven(git, "--force"))
    return { replaces: operands.slice(0, isGiven(git, "--copy") ? 2 : 1) };
  const makesRef = operands.length > 0 && options.length === 0;
  return makesRef ? { keeps: operands[1] ?? known("HEAD"), keeper: operands[0] } : {};
}

function ofStash(git: Command): Alteration {
  const action = git.subcommands[1] ?? "push";
  if (action === "drop" || action === "clear") return { shiftsStashes: true };
  if (action !== "push" && action !== "save") return { work: "changed", shiftsStashes: true };

  const isPartial = isGiven(git, "--keep-index", "--staged", "--patch", "--pathspec-from-file");
  if (isPartial || (action === "push" && git.operands.length > 0)) return { shiftsStashes: true };
  const takesUntracked = isGiven(git, "--include-untracked", "--all");
  return { work: takesUntracked ? "all-stashed" : "stashed", shiftsStashes: true };
}
