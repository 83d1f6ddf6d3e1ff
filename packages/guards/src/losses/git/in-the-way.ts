import { ancestors, isInside } from "@codex-kit/protocol/internal";
import { type Entry, entryAt } from "../entry.js";
import { committedAt, isBlob, treeOf } from "./committed.js";
import type { Repository } from "./repository.js";
import type { Change, Scope } from "./uncommitted.js";

/** What git does not track, ignored or not, and would overwrite with the files of a commit. */
export function untrackedInTheWayOf(
  repository: Repository,
  commit: string,
  scope: Scope,
): Change[] {
  const { folder, pathspecs = [":/"] } = scope;
  const options = ["-r", "-z", "--name-only", "--no-renames", "--diff-filter=A"];
  const added = repository.list(["diff-tree", ...options, "HEAD", commit, "--", ...pathspecs], {
    folder,
  });
  const found = added.flatMap((name) => obstacleTo(repository, repository.pathOf(name)) ?? []);
  if (found.length === 0) return [];

  const entries = [...new Map(found.map((entry) => [entry.path, entry])).values()];
  const tracked = committedAt(repository, entries);
  const incoming = treeOf(repository, commit);
  const isLost = (entry: Entry): boolean => {
    if (entry.kind === "folder") return true;
    const name = repository.nameOf(entry.path);
    return !tracked.has(name) && !isBlob(entry, incoming.get(name));
  };
  return entries.filter(isLost).map(({ path }) => ({ path, state: "untracked" }));
}

/** What lies at a path, or lies where one of its folders has to be. */
function obstacleTo({ root }: Repository, path: string): Entry | undefined {
  const way = ancestors(path).filter((one) => one !== root && isInside(one, root));
  for (const step of way.toReversed()) {
    const entry = entryAt(step);
    if (entry?.kind !== "folder" || step === path) return entry;
  }
  return undefined;
}
