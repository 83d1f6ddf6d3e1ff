// What is lost when git overwrites the working tree: by a reset, a forced switch or a restore.
import type { Discards } from "@codex-kit/analysis";
import { type Alteration, diskOf, isGiven } from "@codex-kit/analysis/internal";
import type { Action, Analysis, NamedFile } from "@codex-kit/hooks/files";
import type { ShellWord } from "@codex-kit/hooks/shell";
import { isInside, paths } from "@codex-kit/protocol/internal";
import { countLostCommits } from "../git/commits.js";
import { untrackedInTheWayOf } from "../git/in-the-way.js";
import type { Loss } from "../git/loss.js";
import type { Repository } from "../git/repository.js";
import { submodulesOf } from "../git/submodules.js";
import { type Change, changesIn, type Scope } from "../git/uncommitted.js";
import { Obstacle } from "../obstacle.js";
import { doomedRefs } from "./refs.js";
import {
  backupsIn,
  branchAfter,
  checkBranchIsAsOnDisk,
  commitAfter,
  earlierStepChanges,
  type Scene,
} from "./scene.js";

type Discard = Action & Discards;

/** Whether it restores single files by name, as a model does to take back its own experiment. */
export function restoresNamedFiles(call: Analysis, action: Discard): boolean {
  const { how, targets = [], files } = action;
  const isSpeltOut = ({ known, text }: ShellWord): boolean => known && !/^:|[*?]/.test(text);
  const isFile = ({ word, path }: NamedFile): boolean => {
    if (path === undefined) return false;
    const kind = diskOf(call).kindOf(path);
    return kind === "missing" ? paths.extname(word) !== "" : kind !== "folder";
  };
  // With another work tree, nothing on disk says what the names stand for in the index.
  if (action.folders.join() !== action.command.folders.join()) return false;
  return how === "restore" && files.length > 0 && targets.every(isSpeltOut) && files.every(isFile);
}

export function lossOfChanges(scene: Scene, action: Discard): Loss {
  const { repository, earlier } = scene;
  const { how, revision, command } = action;
  if (how === "submodule") return { files: changesInSubmodules(repository) };
  if (command.canonicalName === "gh") throw new Obstacle("only GitHub knows the branch");
  const staging = stagingThatIsKept(scene);
  checkWorkIsAsOnDisk({ ...scene, earlier: earlier.filter((step) => step !== staging) });
  const head = repository.commitOf("HEAD");
  if (!head) throw new Obstacle("git finds no commit there");

  const scope = scopeOf(scene, action);
  const changes = changesIn(repository, scope);
  const untracked = changes.filter(({ state }) => state === "untracked");
  // A restore from the index keeps what is staged.
  const keepsStaged = how === "restore" && !revision;
  const tracked = changes.filter(({ state }) => {
    return state === "edited" || (state === "staged" && !keepsStaged);
  });
  const isKept = staging || earlier.some((step) => stashes(step) || step.commits === "tracked");
  const files = isKept ? [] : tracked;
  if (recursesIntoSubmodules(repository, action)) files.push(...changesInSubmodules(repository));

  const target = revision && commitAfter(scene, revision);
  if (revision)
    files.push(...(target ? untrackedInTheWayOf(repository, target, scope) : untracked));
  const commits = how === "reset" && revision ? countLeftBehind(scene, target) : 0;

  // A stash or a commit can fail, and a fetch can bring files with the names of untracked ones.
  const mayBringFiles = revision !== undefined && earlier.some(({ refs }) => refs);
  const atRisk = [...tracked, ...(mayBringFiles || staging ? untracked : [])].map(
    ({ path }) => path,
  );
  return { files, commits, atRisk };
}

function stashes({ work }: Alteration): boolean {
  return work === "stashed" || work === "all-stashed";
}

/** The earlier step that stages all the work, if the next one commits or stashes it. */
function stagingThatIsKept({ call, repository, earlier }: Scene): Alteration | undefined {
  const isAtRoot = (folder: string | undefined): boolean =>
    folder !== undefined && diskOf(call).realPath(folder) === repository.root;
  return earlier.find(({ stages }, index) => {
    const next = earlier[index + 1];
    if (!stages || !next || !(next.commits || stashes(next))) return false;
    return stages === "tree" || stages.every(isAtRoot);
  });
}

/** It throws if the line may have made uncommitted work that is not on disk yet. */
export function checkWorkIsAsOnDisk({ earlier, earlierEffects }: Scene): void {
  const makesWork = earlierEffects.some(({ kind, how, path = "" }) => {
    if (kind === "delete") return paths.basename(path) === ".gitignore";
    return how !== "folder" && how !== "permissions";
  });
  if (makesWork || earlier.some(({ work }) => work === "changed")) {
    throw earlierStepChanges("the working tree");
  }
}

/** The whole tree, unless the line shows which part is meant. */
export function scopeOf({ folder, repository }: Scene, { targets = [], files }: Discard): Scope {
  if (targets.length === 0) return {};
  if (targets.every(({ known }) => known)) {
    return { folder, pathspecs: targets.map(({ text }) => text) };
  }
  const found = files.map(({ path, realPath }) => realPath ?? path ?? "");
  const areAllFound = found.length > 0 && found.every((path) => isInside(path, repository.root));
  return areAllFound ? { pathspecs: found.map((path) => `:(literal)${path}`) } : {};
}

/** How many commits only the reflog leads to, once the current branch is reset to `target`. */
function countLeftBehind(scene: Scene, target: string | undefined): number {
  const { repository, earlier } = scene;
  const branch = branchAfter(repository, earlier);
  checkBranchIsAsOnDisk(scene, branch);
  const checkedOut = earlier.findLast(({ checksOut }) => checksOut)?.checksOut;
  const tip = checkedOut ? commitAfter(scene, checkedOut) : repository.commitOf("HEAD");
  if (!tip) throw earlierStepChanges("the branch");
  const kept = [target ?? [], backupsIn(scene)].flat();
  return countLostCommits(repository, [tip], doomedRefs(scene), kept);
}

function recursesIntoSubmodules(repository: Repository, { command }: Discard): boolean {
  if (isGiven(command, "--recurse-submodules")) return true;
  return repository.tryAsk(["config", "--type=bool", "submodule.recurse"])?.trim() === "true";
}

function changesInSubmodules(repository: Repository): Change[] {
  return submodulesOf(repository).flatMap((one) => changesIn(one));
}
