// Rules for commits, and for the means to get lost ones back.
import type { AnalysedCommand, Analysis, FileEffect } from "@codex-kit/hooks/files";
import { argumentsOf, type ShellWord } from "@codex-kit/hooks/shell";
import { asksForHelp, commandsNamed, has, programOf, textsOf, valuesOf } from "../commands.js";
import { comparable, isFixture, isScratch, patternsOf } from "../paths.js";
import { quote, quoteFile } from "../quote.js";
import type { RuleResult } from "../rule.js";
import {
  type GitCall,
  gitCalls,
  hasSetting,
  hiddenOptions,
  isDryRun,
  isOpenEnded,
} from "./git-calls.js";

const PUSH_ADVICE = "Push new commits without force, or ask the user to do it.";
const DELETION_ADVICE = "Leave it there, or ask the user to delete it.";

/** The address of a repository in GitHub's API, or of one of its branches or tags. */
const REPOSITORY_OR_REF = /^\/?repos\/[^/]+\/[^/]+(\/git\/refs\/.+)?$/;

/** The name of a variable or a substitution that says that it holds a remote or a ref. */
const NAMES_A_REF = /branch|remote|origin|upstream|ref|tag|head|sha|commit|version|name|url|repo/i;

/**
 * What lies in `.git` and cannot be made again. Hooks, `info` and message files can be. `.git*` is
 * the glob of `find -name '.git*'`, which takes the whole folder too.
 */
const REPOSITORY_FILE =
  /(^|\/)\.git(\*$|\/(\*+|head|config|index|packed-refs|shallow|(objects|refs|reftable|logs|modules|worktrees|lfs)(\/.*)?|\*\*\/\*(\.pack|\.idx)?))?$/;
const BARE_REPOSITORY_FILE = /[^/]\.git\/(objects|refs)(\/|$)/;

const EXPIRY_OPTIONS = ["--prune", "--unpack-unreachable", "--cruft-expiration"];
const JUST_NOW = /^(now$|all$|0\b|\d+.(second|minute))/;

/** The start of a word that stands for `.git`, wherever that is. */
const GIT_FOLDER_QUERY =
  /^(\$\(|`)git rev-parse --(absolute-)?git(-common)?-dir[)`]|^\$(GIT_DIR\b|\{GIT_DIR\})/;

function pushes(call: Analysis): GitCall[] {
  const all = [...gitCalls(call, "push"), ...gitCalls(call, "send-pack")];
  return all.filter((git) => !isDryRun(git));
}

export function forcesPush(call: Analysis): RuleResult {
  const isForced = (git: GitCall): boolean =>
    has(git, "-f", "--force", "--mirror") ||
    git.operands.some(({ text }) => text.startsWith("+")) ||
    hasSetting(git, /^remote\..+\.(mirror(=(true|yes|on|1))?$|push=\+)/);
  if (pushes(call).some(isForced)) {
    return `A forced or mirrored push overwrites commits on the remote, which may be other people's. ${PUSH_ADVICE}`;
  }
  const hidden = pushes(call).map(possibleForce).find(Boolean);
  return hidden && `${quote(hidden.text)} may hold \`--force\`. Write the arguments out.`;
}

function possibleForce(git: GitCall): ShellWord | undefined {
  if (!git.isUncertain) return undefined;
  const isSuspect = (word: ShellWord) =>
    isOpenEnded(word) && word.splits && !NAMES_A_REF.test(word.text);
  // In `git push origin $b`, the word stands where the branch belongs.
  const namesBranch = git.operands.length === 2 && git.operands[0]?.known;
  return hiddenOptions(git) ?? (namesBranch ? undefined : git.operands.find(isSuspect));
}

export function forcesPushWithLease(call: Analysis): RuleResult {
  if (!pushes(call).some((git) => has(git, "--force-with-lease"))) return undefined;
  return `Even with a lease, a forced push replaces commits that others may have built on. ${PUSH_ADVICE}`;
}

export function deletesRemoteRef(call: Analysis): RuleResult {
  const deletes = (git: GitCall): boolean =>
    has(git, "-d", "--delete", "--prune") ||
    git.operands.some(({ text }) => /^\+?:./.test(text)) ||
    hasSetting(git, /^remote\..+\.push=:./);
  if (pushes(call).some(deletes)) {
    return `This push deletes a branch or a tag on the remote, for everyone. ${DELETION_ADVICE}`;
  }
  if (!commandsNamed(call, /^gh$/).some(deletesOnGitHub)) return undefined;
  return `This deletes a repository, a branch or a tag on GitHub, for everyone. ${DELETION_ADVICE}`;
}

function deletesOnGitHub(gh: AnalysedCommand): boolean {
  if (asksForHelp(gh)) return false;
  if (argumentsOf(gh, "gh repo delete")) return true;
  const release = argumentsOf(gh, "gh release delete");
  if (release) return has(release, "--cleanup-tag");

  const request = argumentsOf(gh, "gh api");
  if (!request) return false;
  const [method] = textsOf(valuesOf(request, "--method"));
  const [endpoint = ""] = textsOf(request.operands);
  return method?.toUpperCase() === "DELETE" && REPOSITORY_OR_REF.test(endpoint);
}

export function deletesBranch(call: Analysis): RuleResult {
  const deletesByForce = (git: GitCall): boolean => {
    // A remote-tracking branch comes back with the next fetch.
    if (has(git, "-r", "--remotes")) return false;
    return has(git, "-D") || (has(git, "-d", "--delete") && has(git, "-f", "--force"));
  };
  const deletesRef = (git: GitCall): boolean =>
    has(git, "-d") && git.operands.some(({ text }) => /^(refs\/heads\/|HEAD$)/.test(text));
  const deletes =
    gitCalls(call, "branch").some(deletesByForce) || gitCalls(call, "update-ref").some(deletesRef);
  if (!deletes) return undefined;
  return "Deleting a branch by force loses the commits that were never merged. Use `git branch -d`, and ask the user if git refuses.";
}

export function rewritesHistory(call: Analysis): RuleResult {
  const tools = commandsNamed(call, /^(git[-_]filter[-_](repo|branch)|bfg(-[\d.]+)?(\.jar)?)$/);
  const filters = [...gitCalls(call, "filter-branch"), ...gitCalls(call, "filter-repo")];
  filters.push(...gitCalls(call, "lfs").filter(migratesEverything));
  const rewrites = [...tools, ...filters.map(({ command }) => command)].some((command) => {
    const onlyLooks = textsOf(command.args).some((text) => /^--(analyze|dry-run)$/.test(text));
    return command.args.length > 0 && !onlyLooks && !asksForHelp(command);
  });
  if (!rewrites) return undefined;
  return "This rewrites the whole history, and every clone of it then disagrees. Make the change in a new commit, or ask the user to do the rewrite.";
}

function migratesEverything(git: GitCall): boolean {
  const action = textsOf(git.operands).join(" ");
  return /^migrate (import|export)/.test(action) && has(git, "--everything");
}

export function prunes(call: Analysis): RuleResult {
  const erasesReflog = (git: GitCall): boolean =>
    !isDryRun(git) && ["expire", "delete", "drop"].includes(git.operands[0]?.text ?? "");
  const prunesAtOnce = (git: GitCall): boolean =>
    valuesOf(git, ...EXPIRY_OPTIONS).some(({ text }) => JUST_NOW.test(text)) ||
    hasSetting(git, /^gc\.(pruneexpire|reflogexpire(unreachable)?)=(now|all|0)$/);
  const destroys =
    gitCalls(call, "reflog").some(erasesReflog) ||
    gitCalls(call, "gc").some(prunesAtOnce) ||
    gitCalls(call, "maintenance").some(prunesAtOnce) ||
    gitCalls(call, "repack").some(prunesAtOnce) ||
    gitCalls(call, "prune").some((git) => !isDryRun(git));
  if (!destroys) return undefined;
  return "Reflogs and unreachable objects are the only way to get lost commits back. Use a plain `git gc`, which keeps the recent ones.";
}

export function changesInternals(call: Analysis): RuleResult {
  const isRepositoryFile = (path: string): boolean =>
    (REPOSITORY_FILE.test(path) || BARE_REPOSITORY_FILE.test(path)) &&
    !isDisposable(path) &&
    !isFixture(call, path) &&
    !isScratch(call, path);
  // A repository that is not on disk yet is the one that this line clones.
  const clones = gitCalls(call, "clone").length > 0;
  const losses = call.effects.filter((one) => isLoss(one) && (one.exists || !clones));
  const effect = losses.find((one) => pathsWithGitFolder(one).some(isRepositoryFile));
  if (!effect) return undefined;
  return `${quoteFile(call, effect)} is part of the repository itself, and history can be lost with it. Use a git command to make the change.`;
}

/** Git's locks and temporary files can be deleted, and so can the repositories of packages. */
function isDisposable(path: string): boolean {
  return /\.lock$|\/tmp_[^/]*$|\/lfs\/tmp(\/|$)|\/node_modules\//.test(path);
}

/** The paths and globs of an effect, with `.git` in the place of a query for that folder. */
function pathsWithGitFolder(effect: FileEffect): string[] {
  if (!GIT_FOLDER_QUERY.test(effect.word)) return patternsOf(effect);
  return [comparable(effect.word.replace(GIT_FOLDER_QUERY, ".git"))];
}

function isLoss({ kind, how, command }: FileEffect): boolean {
  // Git's own moves, edits and new folders are how a repository is meant to be changed.
  const isGitsOwnChange =
    command !== undefined && programOf(command) === "git" && how !== undefined;
  if (kind === "read" || isGitsOwnChange) return false;
  return how !== "folder" && how !== "touch" && how !== "permissions";
}
