// `git checkout`, which either switches to a branch or overwrites files.
import type { Discards, ProgramAction } from "../../../model/action.js";
import type { ShellWord } from "../../../model/types.js";
import { concatenate, hasUnknownPiece, known } from "../../../model/words.js";
import type { CommandRecord, Invocation, ProgramEffect } from "../../types.js";
import { withOption } from "../doubts.js";
import { SOME_INSIDE, writing } from "../effects.js";
import { pipelineBehind } from "./listings.js";
import {
  isWholeTree,
  PATHSPEC_FILE,
  pathspecs,
  pathspecsOf,
  repositoryRoot,
  splitAtDashes,
} from "./paths.js";

const SOURCE_FILE =
  /\.([cm]?[jt]sx?|json|md|txt|py|rb|rs|go|java|kt|swift|c|h|cpp|cs|php|sh|css|html|ya?ml|toml|xml|sql|lock|vue)$/i;
const BRANCH_PREFIX =
  /^(origin|upstream|feat|feature|fix|bugfix|hotfix|chore|release|codex|dependabot|renovate)\//;

/** The files that a checkout overwrites, and the commit from which it takes them. */
interface Restore {
  paths: ShellWord[];
  revision?: ShellWord;
}

export function checkout(): CommandRecord {
  return {
    options: `f|force b= B= orphan= conflict= t|track? no-track d|detach m|merge p|patch q|quiet
      2|ours 3|theirs ${PATHSPEC_FILE}`,
    effects: checkoutEffects,
    actions: (call) => [
      ...checkoutActions(call),
      ...movingBranch(call.value("-B"), call.operands[0]),
    ],
  };
}

/** git rewrites the files that differ, which the line does not name. */
export function rewritingTree(): ProgramEffect[] {
  return writing(repositoryRoot(), SOME_INSIDE);
}

/** To give up at a conflict takes back what has been resolved by hand. */
export function droppingResolutions(): ProgramEffect[] {
  return writing(repositoryRoot(), { ...SOME_INSIDE, how: "edit" });
}

export function restoring(paths: ShellWord[]): ProgramEffect[] {
  return writing(paths, { recursive: true, covers: "some" });
}

export function discardingChanges(facts: Omit<Discards, "kind" | "what">): ProgramAction {
  const files = pathspecs(facts.targets ?? []);
  return { kind: "discards", what: "changes", ...facts, files };
}

/** Puts a branch, which may exist already, on another commit. */
export function movingBranch(
  branch: ShellWord | undefined,
  revision: ShellWord = known("HEAD"),
): ProgramAction[] {
  return branch?.known ? [{ kind: "discards", what: "branch", targets: [branch], revision }] : [];
}

/** On a named file, these options settle a conflict or bring it back. Both sides are committed. */
export function onlySettlesConflict(call: Invocation, paths: ShellWord[]): boolean {
  return call.has("--ours", "--theirs", "--conflict", "--merge") && !paths.some(isWholeTree);
}

function makesBranch(call: Invocation): boolean {
  return call.has("-b", "-B", "--orphan", "--detach", "--track");
}

/** Undefined if the line does not show that it is given files. */
function restoreOf(call: Invocation): Restore | undefined {
  const { before, paths = [] } = splitAtDashes(call);
  const [first, ...rest] = before;
  if (call.has("--pathspec-from-file")) return { paths: pathspecsOf(call), revision: first };
  if (paths.length > 0) return { paths, revision: first };
  if (!first || makesBranch(call)) return undefined;
  if (call.has("--ours", "--theirs") || cannotBeBranch(first)) return { paths: before };
  return rest.length > 0 ? { paths: rest, revision: first } : undefined;
}

function cannotBeBranch(word: ShellWord): boolean {
  const pattern = word.known ? /^[./:]|\/\.|\/$|\.lock$|[*?[\\]/ : /^\.{0,2}\/|\*/;
  return pattern.test(word.text) || isListOfFiles(word);
}

/** As in `git checkout $(git diff --name-only)`. */
function isListOfFiles(word: ShellWord): boolean {
  if (word.pieces?.some(({ kind }) => kind === "found")) return true;
  const [source] = pipelineBehind(word);
  if (source?.canonicalName !== "git") return false;
  return ["diff", "diff-files", "ls-files", "status"].includes(source.subcommands[0] ?? "");
}

function checkoutEffects(call: Invocation): ProgramEffect[] {
  const restore = restoreOf(call);
  if (restore) return restoring(pathspecs(restore.paths));
  if (call.has("--merge", "--conflict")) return droppingResolutions();
  const whole = call.has("--force") ? rewritingTree() : [];
  const [only] = call.operands;
  // One word is a branch if there is one of that name, and else a path.
  return only && !makesBranch(call) ? [...whole, { kind: "mention", file: only }] : whole;
}

function checkoutActions(call: Invocation): ProgramAction[] {
  const restore = restoreOf(call);
  if (restore) {
    const { paths, revision } = restore;
    if (onlySettlesConflict(call, paths)) return [];
    return [discardingChanges({ how: "restore", targets: paths, revision })];
  }

  const [only] = call.operands;
  if (call.has("--patch")) return [discardingChanges({ how: "restore" })];
  const actions = withOption(
    call,
    ["--force"],
    discardingChanges({ how: "switch", revision: only }),
  );
  const isSureRevision = makesBranch(call) || splitAtDashes(call).paths !== undefined;
  if (!only || isSureRevision || hasUnknownPiece(only) || onlySettlesConflict(call, [only])) {
    return actions;
  }
  return [...actions, restoringUnlessBranch(only)];
}

function restoringUnlessBranch(word: ShellWord): ProgramAction {
  const branch = concatenate([repositoryRoot(), "/.git/refs/heads/", word]);
  // A file that has been deleted is not on disk, but its name still gives it away.
  const isNamedAsFile = SOURCE_FILE.test(word.text) && !BRANCH_PREFIX.test(word.text);
  return {
    ...discardingChanges({ how: "restore", targets: [word] }),
    onlyIf: (kindOf) => kindOf(branch) !== "file" && (isNamedAsFile || kindOf(word) !== "missing"),
  };
}
