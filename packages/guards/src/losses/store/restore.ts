// Puts the files of a save back.
import { makeFolder } from "@codex-kit/hooks/internal";
import { fs, paths } from "@codex-kit/protocol/internal";
import { contentOf, digest, type Entry, entryAt, isSameFile } from "../entry.js";
import { Obstacle } from "../obstacle.js";
import { copyIn, filesOf, folderOfSave, type Save, type SavedEntry } from "./layout.js";

/** What it takes to restore some entries of a save. */
export interface RestorePlan {
  save: Save;
  /** The folders that are missing, with the outer ones first. */
  folders: SavedEntry[];
  /** The files and links that are missing or differ. */
  files: SavedEntry[];
  /** What lies in the place of those files now. */
  replaced: Entry[];
}

/** Changes nothing. It throws an `Obstacle` if any of the entries cannot be put back. */
export function planRestore(save: Save, entries: SavedEntry[]): RestorePlan {
  const plan: RestorePlan = { save, folders: [], files: [], replaced: [] };
  for (const entry of entries) {
    checkWayTo(entry.kind === "folder" ? entry.path : paths.dirname(entry.path));
    if (entry.kind === "folder" && !entryAt(entry.path)) plan.folders.push(entry);
  }
  for (const entry of filesOf(entries)) {
    const copy = intactCopyOf(save, entry);
    const current = entryAt(entry.path);
    if (current?.kind === "folder") throw new Obstacle(`${entry.path} is a folder now`);
    if (current && isSameFile(current, { ...copy, mode: entry.mode })) continue;
    plan.files.push(entry);
    if (current) plan.replaced.push(current);
  }
  return plan;
}

export function restore({ save, folders, files }: RestorePlan): void {
  for (const { path } of folders) makeWayTo(path);
  for (const entry of files) restoreFile(entry, contentOf(intactCopyOf(save, entry)));
  // A folder that may not be written to gets its mode only once it is filled.
  for (const { path, mode } of folders.toReversed()) fs.chmodSync(path, mode);
}

/** A rename replaces a link that is in the way, where a write would follow it. */
function restoreFile({ path, kind, mode }: SavedEntry, content: Buffer): void {
  makeWayTo(paths.dirname(path));
  const temporary = paths.join(paths.dirname(path), `.codex-kit-undo-${process.pid}`);
  try {
    if (kind === "link") {
      fs.symlinkSync(content, temporary);
    } else {
      fs.writeFileSync(temporary, content, { flag: "wx", mode });
      fs.chmodSync(temporary, mode);
    }
    fs.renameSync(temporary, path);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** A link may have appeared since the plan was made, so the way is checked once more. */
function makeWayTo(folder: string): void {
  checkWayTo(folder);
  makeFolder(folder);
}

/** No saved path had a link among its folders, so any link there has appeared since. */
function checkWayTo(folder: string): void {
  const parent = paths.dirname(folder);
  if (parent === folder) return;
  checkWayTo(parent);
  const kind = entryAt(folder)?.kind ?? "folder";
  if (kind !== "folder") throw new Obstacle(`${folder} was a folder, and is a ${kind} now`);
}

function intactCopyOf({ id }: Save, entry: SavedEntry): Entry {
  const copy = entryAt(copyIn(folderOfSave(id), entry.path));
  if (copy?.kind !== entry.kind) throw new Obstacle(`the saved copy of ${entry.path} is missing`);
  if (entry.kind === "file" && digest("sha256", contentOf(copy)) !== entry.hash) {
    throw new Obstacle(`${copy.path} has been changed since it was saved`);
  }
  return copy;
}
