// The repository in which a command of git acts, and what the line has done to it by then.
import { type Alteration, alterationOf, diskOf, isGiven } from "@codex-kit/analysis/internal";
import type { Action, Analysis, Command, FileEffect } from "@codex-kit/hooks/files";
import type { ShellWord } from "@codex-kit/hooks/shell";
import { isInside, paths } from "@codex-kit/protocol/internal";
import { contentOf, entryAt } from "../entry.js";
import { refsOf } from "../git/commits.js";
import { type Repository, repositoriesOf } from "../git/repository.js";
import { type Clock, checkTime, Obstacle } from "../obstacle.js";

const REDIRECTING_VARIABLE = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE)$/;

/** One place in which an action may happen. */
export interface Scene {
  call: Analysis;
  clock: Clock;
  repository: Repository;
  /** The folder in which the command runs. */
  folder: string;
  /** What the earlier commands of git do to this repository, in order. */
  earlier: Alteration[];
  /** What the other earlier commands write or delete in its working tree. */
  earlierEffects: FileEffect[];
}

export function scenesOf(call: Analysis, clock: Clock, { command }: Action): Scene[] {
  const isRedirected =
    isGiven(command, "--git-dir", "--work-tree", "--namespace") ||
    command.assignments.some(({ name, isUnset }) => !isUnset && REDIRECTING_VARIABLE.test(name));
  if (isRedirected) throw new Obstacle("it names its repository by an option or a variable");

  return command.folders.map((given) => {
    checkTime(clock);
    if (given === undefined) throw new Obstacle("its folder is only known at run time");
    const folder = diskOf(call).realPath(given);
    const repository = repositoriesOf(clock).around(folder);
    if (!repository || !diskOf(call).isFolder(folder)) {
      throw new Obstacle("it found no working tree to ask git about");
    }
    return sceneAt(call, clock, command, repository, folder);
  });
}

/** Whether a command may run in this repository. */
export function mayRunIn(
  scene: Pick<Scene, "call" | "clock" | "repository">,
  command: Command,
): boolean {
  const { call, clock, repository } = scene;
  return command.folders.some((folder) => {
    if (folder === undefined) return true;
    return repositoriesOf(clock).around(diskOf(call).realPath(folder)) === repository;
  });
}

export function sceneAt(
  call: Analysis,
  clock: Clock,
  command: Command,
  repository: Repository,
  folder: string,
): Scene {
  const index = call.commands.indexOf(command);
  const preceding = index === -1 ? call.commands : call.commands.slice(0, index);
  // The git that runs an alias is listed before what the alias stands for.
  const commands = new Set(preceding.filter((one) => !command.wrappers.includes(one)));
  const isGit = (one: Command | undefined): boolean => one?.canonicalName === "git";
  const here = [...commands].filter(
    (one) => isGit(one) && mayRunIn({ call, clock, repository }, one),
  );

  const earlierEffects = call.effects.filter((effect) => {
    const path = effect.realPath ?? effect.path;
    const isEarlier = !effect.command || commands.has(effect.command);
    const isInTree = path === undefined || isInside(path, repository.root);
    return effect.kind !== "read" && isEarlier && isInTree && !isGit(effect.command);
  });
  return { call, clock, repository, folder, earlier: here.map(alterationOf), earlierEffects };
}

export function earlierStepChanges(what: string): Obstacle {
  return new Obstacle(`an earlier part of the line changes ${what}, so run that part first`);
}

export function textOf(word: ShellWord): string {
  if (!word.known) throw new Obstacle("one of its words is only known at run time");
  return word.text;
}

/** The branch that is checked out after some steps. Undefined if `HEAD` is detached. */
export function branchAfter(repository: Repository, steps: Alteration[]): string | undefined {
  const switchedTo = steps.findLast(({ switchesTo }) => switchesTo)?.switchesTo;
  if (!switchedTo) {
    const checkedOut = refsOf(repository).find(({ isCheckedOut }) => isCheckedOut)?.name;
    return (checkedOut ?? branchBeingRebased(repository))?.slice("refs/heads/".length);
  }
  const isPlainName = switchedTo.known && !/^-|[@~^]/.test(switchedTo.text);
  if (!isPlainName) throw earlierStepChanges("the branch");
  return switchedTo.text;
}

function branchBeingRebased(repository: Repository): string | undefined {
  const name = repository.ask(["rev-parse", "--git-path", "rebase-merge/head-name"]).trim();
  const entry = entryAt(paths.resolve(repository.root, name));
  const ref = entry?.kind === "file" ? contentOf(entry).toString().trim() : undefined;
  return ref?.startsWith("refs/heads/") ? ref : undefined;
}

/** It throws if an earlier command has given this branch other commits than it has on disk. */
export function checkBranchIsAsOnDisk({ repository, earlier }: Scene, branch?: string): void {
  for (const [index, step] of earlier.entries()) {
    const mayReplace = step.replaces?.some(({ known, text }) => !known || text === branch);
    if (step.refs === "changed" || mayReplace) throw earlierStepChanges("the refs");
    if (step.movesBranch && branchAfter(repository, earlier.slice(0, index + 1)) === branch) {
      throw earlierStepChanges("the branch");
    }
  }
}

/** The commit that a word stands for once the earlier commands have run, if that can be told. */
export function commitAfter({ repository, earlier }: Scene, word: ShellWord): string | undefined {
  const startsAtHead = /^(HEAD|@|-$)|ORIG_HEAD|FETCH_HEAD/.test(word.text);
  const movesHead = earlier.some((step) => step.switchesTo ?? step.movesBranch);
  const isRefetched = word.text.includes("FETCH_HEAD") && earlier.some(({ refs }) => refs);
  if (!word.known || (startsAtHead && movesHead) || isRefetched) return undefined;
  return repository.commitOf(word.text) ?? repository.commitOf(`origin/${word.text}`);
}

/** The commits at which the earlier commands make a ref that the line leaves there. */
export function backupsIn(scene: Scene): string[] {
  const doomed = scene.call.actions.flatMap((action) => {
    return action.kind === "discards" && action.what === "branch" ? (action.targets ?? []) : [];
  });
  return scene.earlier.flatMap(({ keeps, keeper }, index) => {
    if (doomed.some(({ known, text }) => !known || text === keeper?.text)) return [];
    const before = { ...scene, earlier: scene.earlier.slice(0, index) };
    return (keeps && commitAfter(before, keeps)) ?? [];
  });
}
