// What is lost with a branch, here or on a remote.
import type { Discards, OverwritesRemote } from "@codex-kit/analysis";
import { isGiven } from "@codex-kit/analysis/internal";
import type { Action } from "@codex-kit/hooks/files";
import { countLostCommits, MAIN_BRANCHES, type Ref, refsOf } from "../git/commits.js";
import type { Loss } from "../git/loss.js";
import { Obstacle } from "../obstacle.js";
import {
  backupsIn,
  branchAfter,
  checkBranchIsAsOnDisk,
  commitAfter,
  earlierStepChanges,
  mayRunIn,
  type Scene,
  textOf,
} from "./scene.js";

export function lossOfBranches(scene: Scene, action: Action & Discards): Loss {
  const movesSomeBranch = scene.earlier.some(({ movesBranch }) => movesBranch);
  for (const { known, text } of action.targets ?? []) {
    if (!known && movesSomeBranch) throw earlierStepChanges("a branch");
    if (/^-$|@\{/.test(text)) throw new Obstacle("it does not name the branch");
    checkBranchIsAsOnDisk(scene, text);
  }
  const tips = refsDeletedBy(scene, action).map(({ object }) => object);
  if (tips.length === 0) return {};
  const destination = action.revision && commitAfter(scene, action.revision);
  if (action.revision && !destination) throw new Obstacle("git cannot tell where the branch goes");
  const kept = [destination ?? [], backupsIn(scene)].flat();
  return { commits: countLostCommits(scene.repository, tips, doomedRefs(scene), kept) };
}

export function lossOfRemoteRefs(scene: Scene, action: Action & Discards): Loss {
  const { remote, targets } = action;
  if (!remote || !targets) throw new Obstacle("only the remote knows what it holds");
  const branches = targets.map((target) => shortName(textOf(target)));
  const shared = branches.find((branch) => isShared(scene, branch));
  if (shared) return { sharedBranch: shared };

  checkBranchIsAsOnDisk(scene);
  const tips = branches.map((branch) => {
    const name = `refs/remotes/${textOf(remote)}/${branch}`;
    const tracking = refsOf(scene.repository).find((ref) => ref.name === name);
    if (!tracking) throw new Obstacle("only the remote knows what it holds");
    return tracking.object;
  });
  return { commits: countLostCommits(scene.repository, tips, doomedRefs(scene)) };
}

/** With a lease, a push replaces only what has been fetched. That is fine on a branch of one's own. */
export function lossOfLeasedPush(scene: Scene, action: Action & OverwritesRemote): Loss {
  if (isGiven(action.command, "--all", "--tags")) throw new Obstacle("it pushes many refs");
  const branches = destinationsOf(scene, action);
  const isTag = (name: string): boolean =>
    refsOf(scene.repository).some((ref) => ref.name === `refs/tags/${name}`);
  if (branches.some((name) => /^refs\/|^$|\*/.test(name) || isTag(name))) {
    throw new Obstacle("it pushes something other than one branch");
  }
  return { sharedBranch: branches.find((branch) => isShared(scene, branch)) };
}

/** The names on the remote that a push may write to. */
function destinationsOf(scene: Scene, { targets = [] }: OverwritesRemote): string[] {
  const { repository, earlier } = scene;
  const current = (): string => branchAfter(repository, earlier) ?? "";
  if (targets.length > 0) {
    const names = targets.map((target) => textOf(target).replace(/^\+|^.*:/, ""));
    return names.map((name) => (name === "HEAD" || name === "@" ? current() : shortName(name)));
  }

  const hasRefspec = repository.tryAsk(["config", "--get-regexp", "^remote\\..*\\.push$"]);
  const manner = repository.setting("push.default");
  if (hasRefspec || manner === "matching") throw new Obstacle("the config picks what is pushed");
  const followsUpstream = manner === "upstream" || manner === "tracking";
  const upstream = followsUpstream ? repository.setting(`branch.${current()}.merge`) : undefined;
  return [shortName(upstream ?? current())];
}

function shortName(branch: string): string {
  return branch.replace(/^(refs\/)?heads\//, "");
}

/** Whether a branch is `main`, `master` or the default branch of a remote. */
function isShared({ repository }: Scene, branch: string): boolean {
  const isDefault = ({ name, target }: Ref): boolean =>
    target !== "" && target === name.replace(/HEAD$/, () => branch);
  return MAIN_BRANCHES.includes(branch) || refsOf(repository).some(isDefault);
}

/**
 * The refs that any part of the line deletes or moves. None of them counts as keeping a commit, or
 * `git branch -D one two` would lose what only those two have.
 */
export function doomedRefs(scene: Scene): Set<string> {
  const actions = scene.call.actions.filter(({ command }) => mayRunIn(scene, command));
  const refs = actions.flatMap((action) => refsDeletedBy(scene, action));
  if (scene.earlier.some((step) => step.refs === "pruned")) {
    refs.push(...trackingRefs(scene).filter(({ name }) => !isShared(scene, branchIn(name))));
  }
  const replaced = scene.earlier.flatMap(({ replaces = [] }) => {
    return replaces.flatMap(({ text }) => [`refs/heads/${text}`, `refs/tags/${text}`]);
  });
  return new Set([...refs.map(({ name }) => name), ...replaced]);
}

function refsDeletedBy(scene: Scene, action: Action): Ref[] {
  if (action.kind !== "discards" && action.kind !== "overwrites-remote") return [];
  const { targets = [] } = action;
  const isNamed = (name: string): boolean => targets.some(({ text }) => shortName(text) === name);
  const namesAll = targets.length > 0 && targets.every(({ known }) => known);
  const branches = refsOf(scene.repository).filter(({ name }) => name.startsWith("refs/heads/"));

  if (action.kind === "overwrites-remote") return trackingRefs(scene);
  if (action.what === "remote-ref") {
    return trackingRefs(scene).filter(({ name }) => !namesAll || isNamed(branchIn(name)));
  }
  if (action.how === "reset" && action.revision) {
    const branch = branchAfter(scene.repository, scene.earlier);
    return branches.filter(({ name, isCheckedOut }) => isCheckedOut || shortName(name) === branch);
  }
  if (action.what !== "branch") return [];
  // Names that come at run time may be any but that of the current branch, which git keeps.
  const staysOnBranch = !scene.earlier.some(({ switchesTo }) => switchesTo);
  if (!namesAll) return branches.filter(({ isCheckedOut }) => !(isCheckedOut && staysOnBranch));
  return branches.filter(
    (ref) => isNamed(shortName(ref.name)) || (ref.isCheckedOut && isNamed("HEAD")),
  );
}

function trackingRefs({ repository }: Scene): Ref[] {
  return refsOf(repository).filter(({ name }) => name.startsWith("refs/remotes/"));
}

/** `topic` for `refs/remotes/origin/topic`. */
function branchIn(trackingRef: string): string {
  return trackingRef.split("/").slice(3).join("/");
}
