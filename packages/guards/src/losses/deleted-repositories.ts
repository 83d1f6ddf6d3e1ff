// Finds the repositories that a call would delete along with a folder.
import type { Analysis } from "@codex-kit/hooks/files";
import { attempt, fs, isGitRoot, isInside, paths } from "@codex-kit/protocol/internal";
import { Caches, isTemporary } from "./disposable.js";
import { entryAt } from "./entry.js";
import { type Repository, repositoriesOf } from "./git/repository.js";
import type { Clock } from "./obstacle.js";
import { builtPartOf } from "./rebuildable.js";
import { type Selection, selectionsOf } from "./selections.js";
import { reach } from "./walk.js";

/** A repository that lies beyond this many folders is not found, and is saved like any other files. */
const MAX_FOLDERS = 2000;

export function repositoriesDeletedBy(call: Analysis, clock: Clock): Repository[] {
  const deletions = call.effects.filter(({ kind, recursive }) => kind === "delete" && recursive);
  const selections = selectionsOf(call, deletions).filter(({ path, pickedAtRunTime }) => {
    // To delete the project itself is a wide deletion.
    const holdsProject = call.roots.some((root) => isInside(root, path));
    return !pickedAtRunTime && !holdsProject && !isTemporary(call, path);
  });
  const roots = rootsIn(selections, new Caches(call.roots, true));
  return roots.flatMap((root) => repositoriesOf(clock).around(root) ?? []);
}

function rootsIn(selections: Selection[], caches: Caches): string[] {
  const roots: string[] = [];
  const queue = selections.map((selection) => ({ selection, folder: selection.path }));
  // An array also visits what is added to it during the loop, so near folders come first.
  for (const { selection, folder } of queue) {
    // A build may clone what it depends on.
    const isBuilt = builtPartOf(paths.basename(folder)) !== undefined && !isGitRoot(folder);
    if (isBuilt || attempt(() => entryAt(folder)?.kind !== "folder" || caches.holds(folder)))
      continue;

    const entries = attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
    for (const { name } of entries.filter((entry) => entry.isDirectory())) {
      const path = paths.join(folder, name);
      if (name !== ".git") {
        if (queue.length < MAX_FOLDERS) queue.push({ selection, folder: path });
      } else if (isGitRoot(folder) && attempt(() => reach(selection, path))?.isMeant) {
        roots.push(folder);
      }
    }
  }
  return roots;
}
