// What one action of git would take for good, judged by the state of its repository.
import type { Discards, OverwritesRemote } from "@codex-kit/analysis";
import { diskOf } from "@codex-kit/analysis/internal";
import type { Action, Analysis } from "@codex-kit/hooks/files";
import { paths } from "@codex-kit/protocol/internal";
import { countLostCommits } from "../git/commits.js";
import type { Loss } from "../git/loss.js";
import { repositoriesOf } from "../git/repository.js";
import { isApplied, stashesOf } from "../git/stashes.js";
import { changesIn } from "../git/uncommitted.js";
import { type Clock, Obstacle } from "../obstacle.js";
import { checkWorkIsAsOnDisk, lossOfChanges } from "./changes.js";
import { doomedRefs, lossOfBranches, lossOfLeasedPush, lossOfRemoteRefs } from "./refs.js";
import { earlierStepChanges, type Scene, sceneAt, scenesOf, textOf } from "./scene.js";
import { lossOfUntracked } from "./untracked.js";

export type LosingAction = Action & (Discards | OverwritesRemote);

/** One loss for each folder in which it may run. It throws an `Obstacle` if it cannot tell. */
export function lossesOf(call: Analysis, clock: Clock, action: LosingAction): Loss[] {
  return scenesOf(call, clock, action).map((scene) => lossIn(scene, action));
}

function lossIn(scene: Scene, action: LosingAction): Loss {
  if (action.kind === "overwrites-remote") return lossOfLeasedPush(scene, action);
  switch (action.what) {
    case "changes":
      return lossOfChanges(scene, action);
    case "untracked":
      return lossOfUntracked(scene, action);
    case "stash":
      return lossOfStashes(scene, action);
    case "branch":
      return lossOfBranches(scene, action);
    case "remote-ref":
      return lossOfRemoteRefs(scene, action);
    case "worktree":
      return lossOfWorktree(scene, action);
    case "reflog":
      throw new Obstacle("git does not say which unreachable commits still matter");
  }
}

function lossOfStashes({ call, repository, earlier }: Scene, action: Action & Discards): Loss {
  if (earlier.some(({ shiftsStashes }) => shiftsStashes)) throw earlierStepChanges("the stashes");
  const all = stashesOf(repository);
  const [target] = action.targets ?? [];
  const number = target?.known ? /^(?:stash@\{)?(\d+)\}?$/.exec(target.text)?.[1] : undefined;
  const dropped = number === undefined ? all : all.slice(Number(number), Number(number) + 1);
  // The files on disk stand in for a stash only if the line leaves them there.
  const changesFiles = call.effects.some(({ kind }) => kind !== "read");
  return { stashes: dropped.filter((one) => changesFiles || !isApplied(repository, one)).length };
}

function lossOfWorktree(scene: Scene, { targets = [], command }: Action & Discards): Loss {
  const { call, clock, repository, folder } = scene;
  const [name = ""] = targets.map(textOf);
  const listed = repository.list(["worktree", "list", "--porcelain"]);
  const roots = listed.flatMap((line) => /^worktree (.+)/.exec(line)?.[1] ?? []);
  const path = diskOf(call).realPath(paths.resolve(folder, name));
  // git also takes the last part of a worktree's path for it.
  const root = roots.find((one) => paths.resolve(one) === path || one.endsWith(`/${name}`));
  if (root === undefined) throw new Obstacle("git lists no such worktree");
  const worktree = repositoriesOf(clock).around(paths.resolve(root));
  if (worktree?.root !== paths.resolve(root)) return {};

  checkWorkIsAsOnDisk(sceneAt(call, clock, command, worktree, worktree.root));
  const head = worktree.commitOf("HEAD");
  const commits = head ? countLostCommits(repository, [head], doomedRefs(scene)) : 0;
  // Its ignored files, such as a copy of `.env`, go with it.
  return { files: changesIn(worktree), commits, atRisk: [worktree.root] };
}
