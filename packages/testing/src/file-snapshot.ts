import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** The size and the time of the last write of each file, by its relative path. */
export type FileSnapshot = Map<string, string>;

export function snapshotFiles(root: string): FileSnapshot {
  const snapshot: FileSnapshot = new Map();
  function addFolder(folder: string): void {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (entry.name === ".git") continue;
      const path = join(folder, entry.name);
      if (entry.isDirectory()) {
        addFolder(path);
        continue;
      }
      const { size, mtimeNs } = lstatSync(join(root, path), { bigint: true });
      snapshot.set(path, `${size} ${mtimeNs}`);
    }
  }
  addFolder("");
  return snapshot;
}

/** The files that were added, changed or deleted, in sorted order. */
export function changedFiles(before: FileSnapshot, after: FileSnapshot): string[] {
  const paths = new Set([...before.keys(), ...after.keys()]);
  return [...paths].filter((path) => before.get(path) !== after.get(path)).sort();
}
