// The store of saves, in `$CODEX_HOME/codex-kit/saved/`:
//
//   ID/index.json       what the save holds
//   ID/files/PATH       each file, below its whole original path
//   content/HASH-MODE   a hard link to each distinct file, through which saves share equal content
//   usage               when the store was last measured, its size then, and what each save added
//   partial/            saves that are being written
import { stateFolder } from "@codex-kit/hooks/internal";
import { attempt, fs, isRecord, paths } from "@codex-kit/protocol/internal";
import type { Entry } from "../entry.js";

export const STORE_VERSION = 1;
export const ID_LENGTH = 10;
export const INDEX_FILE = "index.json";
export const PRIVATE_FOLDER = 0o700;

/** A file, link or folder of a save. */
export interface SavedEntry extends Entry {
  /** For a file: the SHA-256 of its content. */
  hash?: string;
}

/** The index of a save. */
export interface Save {
  version: number;
  id: string;
  /** In ISO 8601. */
  time: string;
  /** The root of the project whose guard made it. */
  project: string;
  entries: SavedEntry[];
}

export function storeFolder(): string {
  return stateFolder("saved");
}

export function folderOfSave(id: string): string {
  return paths.join(storeFolder(), id);
}

/** Where the folder of a save keeps the copy of a path. A drive such as `C:` becomes a folder `C`. */
export function copyIn(folder: string, path: string): string {
  // `join` would normalise the path again, which shows in a save of many files.
  return `${folder}${paths.sep}files${path.replace(/^([a-z]):/i, "\\$1")}`;
}

/** Hard links share their mode, so it is a part of the name. */
export function contentName({ hash, mode }: SavedEntry): string {
  return `${hash}-${mode.toString(8)}`;
}

export function filesOf<Item extends Entry>(entries: Item[]): Item[] {
  return entries.filter(({ kind }) => kind !== "folder");
}

export function sizeOf(entries: Entry[]): number {
  return filesOf(entries).reduce((total, { size }) => total + size, 0);
}

export function namesIn(folder: string): string[] {
  return fs.existsSync(folder) ? fs.readdirSync(folder) : [];
}

function isId(text: string): boolean {
  return text.length === ID_LENGTH && /^[\da-f]+$/.test(text);
}

/** Undefined if there is no such save, or if its index is damaged or of a later version. */
export function readSave(id: string): Save | undefined {
  if (!isId(id)) return undefined;
  const path = paths.join(folderOfSave(id), INDEX_FILE);
  const index: unknown = attempt(() => JSON.parse(fs.readFileSync(path, "utf8")));
  const isSave = isRecord(index) && index.version === STORE_VERSION && Array.isArray(index.entries);
  return isSave ? (index as unknown as Save) : undefined;
}

/** Every save that can be read, with the newest first. */
export function readSaves(): Save[] {
  const saves = namesIn(storeFolder()).flatMap((id) => readSave(id) ?? []);
  return saves.sort((first, second) => Date.parse(second.time) - Date.parse(first.time));
}
