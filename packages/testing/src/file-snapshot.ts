import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** A text for each file, by relative path, that changes when the file does. */
export type FileMarks = Map<string, string>;

export function fileMarks(root: string): FileMarks {
  const marks: FileMarks = new Map();
  function markFolder(folder: string): void {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (entry.name === ".git") continue;
      const path = join(folder, entry.name);
      if (entry.isDirectory()) {
        markFolder(path);
        continue;
      }
      const { size, mtimeNs } = lstatSync(join(root, path), { bigint: true });
      marks.set(path, `${size} ${mtimeNs}`);
    }
  }
  markFolder("");
  return marks;
}

/** The files that were added, changed or deleted, in sorted order. */
export function changedFiles(before: FileMarks, after: FileMarks): string[] {
  const paths = new Set([...before.keys(), ...after.keys()]);
  return [...paths].filter((path) => before.get(path) !== after.get(path)).sort();
}
