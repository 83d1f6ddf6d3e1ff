import { entryAt } from "../entry.js";
import { refsOf } from "./commits.js";
import { isBlob, treeOf } from "./committed.js";
import type { Repository } from "./repository.js";

/** The commit of each stash, with the newest first. */
export function stashesOf(repository: Repository): string[] {
  const hasStash = refsOf(repository).some(({ name }) => name === "refs/stash");
  return hasStash ? repository.list(["rev-list", "--walk-reflogs", "refs/stash"]) : [];
}

/** Whether each file that a stash has changed is on disk just as the stash has it. */
export function isApplied(repository: Repository, stash: string): boolean {
  const base = treeOf(repository, `${stash}^1`);
  const stashed = treeOf(repository, stash);
  // The third parent, if there is one, holds the untracked files.
  const files = [...stashed, ...treeOf(repository, `${stash}^3`)];
  const changed = files.filter(([name, { id }]) => base.get(name)?.id !== id);
  const isOnDisk = ([name, blob]: (typeof files)[number]): boolean => {
    const entry = entryAt(repository.pathOf(name));
    return entry !== undefined && isBlob(entry, blob);
  };
  return changed.length > 0 && changed.every(isOnDisk);
}
