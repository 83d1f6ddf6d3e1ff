// Rules for work that git has no copy of.
import type { AnalysedCommand, Analysis } from "@codex-kit/hooks/files";
import { argumentsOf, type ShellWord } from "@codex-kit/hooks/shell";
import { asksForHelp, commandsNamed, has, lineOf, textsOf } from "../commands.js";
import { effectsOf } from "../effects.js";
import { kindOnDisk } from "../paths.js";
import { lineOfPipeline, pipelineBehind } from "../pipelines.js";
import { quote } from "../quote.js";
import type { RuleResult } from "../rule.js";
import { type GitCall, gitCalls, hiddenOptions, isDryRun } from "./git-calls.js";

/** A word that only a path can be, since git allows no branch such a name. */
const PATHSPEC = /^[.:/]|[*?[\\]|\/$/;
const SOURCE_FILE =
  /\.([cm]?[jt]sx?|json|md|txt|py|rb|rs|go|java|kt|swift|c|h|cpp|cs|php|sh|css|html|ya?ml|toml|xml|sql|lock|vue)$/i;
const BRANCH_PREFIX =
  /^(origin|upstream|feat|feature|fix|bugfix|hotfix|chore|release|codex|dependabot|renovate)\//;
/** A pipeline that starts like this prints the paths of files, and not the name of a branch. */
const LISTS_FILES = /^git (diff .*--name-only|ls-files|status)\b/;

export function resetsHard(call: Analysis): RuleResult {
  const advice = "Use `git stash` first and then `git reset --keep`, or use `git reset --soft`.";
  const resets = gitCalls(call, "reset");
  const resetsTree = (git: GitCall) => has(git, "--reset") && has(git, "-u");
  const isHard =
    resets.some((git) => has(git, "--hard")) ||
    gitCalls(call, "read-tree").some(resetsTree) ||
    commandsNamed(call, /^gh$/).some(resetsLocalBranch);
  if (isHard) return `A hard reset destroys uncommitted changes for good. ${advice}`;
  const isMerging = () => kindOnDisk(`${call.root}/.git/MERGE_HEAD`) !== undefined;
  if (resets.some((git) => has(git, "--merge")) && !isMerging()) {
    return `Outside a merge, \`git reset --merge\` destroys the staged changes. ${advice}`;
  }
  const hidden = resets.map(hiddenOptions).find(Boolean);
  return hidden && `${quote(hidden.text)} may make this a hard reset. Write the options out.`;
}

/** With `--force`, GitHub's client makes a hard reset. `gh repo sync` does so if it names no remote. */
function resetsLocalBranch(gh: AnalysedCommand): boolean {
  const line = lineOf(gh);
  if (!/ (-f|--force)( |$)/.test(line) || asksForHelp(gh)) return false;
  return /^gh (pr (checkout|co) |repo sync -)/.test(line);
}

export function discardsChanges(call: Analysis): RuleResult {
  const isForced = (git: GitCall) => has(git, "-f", "--force", "--discard-changes");
  const discards =
    gitCalls(call, "checkout").some((git) => isForced(git) || checksOutFiles(call, git)) ||
    gitCalls(call, "restore").some(restoresWorktree) ||
    gitCalls(call, "switch").some(isForced) ||
    gitCalls(call, "checkout-index").some((git) => isForced(git) && !has(git, "--prefix")) ||
    gitCalls(call, "rm").some((git) => isForced(git) && removesWholeTree(git)) ||
    gitCalls(call, "submodule").some((git) => isForced(git) && resetsSubmodule(git)) ||
    gitCalls(call, "apply").some(revertsDiff) ||
    commandsNamed(call, /^patch$/).some(patchRevertsDiff) ||
    gitCalls(call, "show").some((git) => overwritesWithCommitted(call, git)) ||
    gitCalls(call, "cat-file").some((git) => overwritesWithCommitted(call, git));
  if (!discards) return undefined;
  return "This overwrites uncommitted changes, which may be the user's, and git keeps no copy of them. Set them aside with `git stash push -- <paths>`, or undo your own edits with a patch.";
}

function actionOf({ operands }: GitCall): string | undefined {
  return operands[0]?.text;
}

function resetsSubmodule(git: GitCall): boolean {
  // With --init, a forced update is how a fresh checkout gets its submodules.
  return actionOf(git) === "deinit" || (actionOf(git) === "update" && !has(git, "--init"));
}

/** As in `git diff | git apply -R`. */
function revertsDiff(git: GitCall): boolean {
  if (!has(git, "-R", "--reverse") || has(git, "--cached", "--check")) return false;
  return isGivenWholeDiff(git.command);
}

function patchRevertsDiff(patch: AnalysedCommand): boolean {
  const given = argumentsOf(patch);
  if (!given || !has(given, "-R", "--reverse") || has(given, "--dry-run")) return false;
  return isGivenWholeDiff(patch);
}

function isGivenWholeDiff({ stdin }: AnalysedCommand): boolean {
  return stdin.from.some((one) => /^git diff( HEAD)?$/.test(lineOf(one)));
}

/** As in `git show HEAD:file > file`. */
function overwritesWithCommitted(call: Analysis, { command, operands }: GitCall): boolean {
  const isShown = (word: string) => textsOf(operands).includes(`HEAD:${word}`);
  const writes = effectsOf(call, command).filter(({ kind }) => kind === "write");
  return writes.some(({ exists, word }) => exists && isShown(word));
}

function checksOutFiles(call: Analysis, git: GitCall): boolean {
  const { operands, command } = git;
  if (has(git, "-b", "-B", "--orphan", "--detach", "-t", "--track")) return false;
  // On a named file, these resolve a conflict or bring back its markers. Both sides are committed.
  if (has(git, "--ours", "--theirs", "--conflict", "-m", "--merge")) {
    return operands.some(isWholeTree);
  }
  if (has(git, "--pathspec-from-file", "-p", "--patch")) return true;

  const separator = textsOf(command.args).indexOf("--");
  if (separator !== -1) return separator < command.args.length - 1;
  const [first] = operands;
  return operands.length > 1 || (first !== undefined && namesFile(call, first));
}

function isWholeTree({ text }: ShellWord): boolean {
  return [".", "./", ":/", "*"].includes(text);
}

/** Git takes a lone operand as a branch if there is one of that name, and otherwise as a path. */
function namesFile({ cwd, roots }: Analysis, word: ShellWord): boolean {
  const { text, known } = word;
  if (LISTS_FILES.test(lineOfPipeline(pipelineBehind(word)))) return true;
  if (/[$`@]/.test(text) && !known) return false;
  if (PATHSPEC.test(text)) return true;
  if (roots.some((root) => kindOnDisk(`${root}/.git/refs/heads/${text}`) === "file")) return false;
  if (text !== "" && kindOnDisk(`${cwd}/${text}`)) return true;
  return SOURCE_FILE.test(text) && !BRANCH_PREFIX.test(text);
}

function restoresWorktree(git: GitCall): boolean {
  if (has(git, "--ours", "--theirs")) return git.operands.some(isWholeTree);
  return has(git, "-W", "--worktree") || !has(git, "-S", "--staged");
}

function removesWholeTree(git: GitCall): boolean {
  return !has(git, "--cached") && !isDryRun(git) && git.operands.some(isWholeTree);
}

export function dropsStash(call: Analysis): RuleResult {
  const drops = (git: GitCall) => actionOf(git) === "drop" || actionOf(git) === "clear";
  const deletesRef = (git: GitCall) => has(git, "-d") && actionOf(git) === "refs/stash";
  if (!gitCalls(call, "stash").some(drops) && !gitCalls(call, "update-ref").some(deletesRef)) {
    return undefined;
  }
  return "A dropped stash may be the only copy of someone's work. Leave it, or use `git stash pop`, which drops it only once it is applied.";
}

export function removesWorktree(call: Analysis): RuleResult {
  // A worktree that the same line has added holds nobody's work.
  const added = new Set<string | undefined>();
  let removes = false;
  for (const git of gitCalls(call, "worktree")) {
    const [action, folder] = textsOf(git.operands);
    if (action === "add") added.add(folder);
    if (action === "remove" && has(git, "-f", "--force") && !added.has(folder)) removes = true;
  }
  if (!removes) return undefined;
  return "Removing a worktree by force deletes its uncommitted changes. Commit or stash them, and remove it without `--force`.";
}
