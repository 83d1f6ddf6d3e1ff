// Writes a save. It is made in `partial/` and then renamed, so a kill leaves no half of one.
import { makeFolder } from "@codex-kit/hooks/internal";
import { attempt, fs, paths } from "@codex-kit/protocol/internal";
import { contentOf, digest, type Entry, unlessGone } from "../entry.js";
import type { Limits } from "../limits.js";
import { type Clock, checkTime } from "../obstacle.js";
import { addToUsage, keepWithinLimits } from "./evict.js";
import {
  contentName,
  copyIn,
  filesOf,
  folderOfSave,
  ID_LENGTH,
  INDEX_FILE,
  PRIVATE_FOLDER,
  type Save,
  type SavedEntry,
  STORE_VERSION,
  storeFolder,
} from "./layout.js";

const SMALL_FILE_BYTES = 1024 * 1024;
const NO_DEADLINE: Clock = { timeLeft: () => Infinity };

interface SaveRequest {
  project: string;
  /** Names the call, in the same way for every guard that sees it. */
  callId: string;
  entries: Entry[];
  /** Without them, no older save is evicted. */
  limits?: Limits;
  clock?: Clock;
}

/** Saves the entries. `isNew` is false if another guard has saved them for the same call. */
export function writeSave(request: SaveRequest): { id: string; isNew: boolean } {
  const { callId, entries, project, limits, clock = NO_DEADLINE } = request;
  const id = digest("sha256", callId + JSON.stringify(filesOf(entries))).slice(0, ID_LENGTH);
  if (fs.existsSync(folderOfSave(id))) return { id, isNew: false };

  const draft = new Draft();
  try {
    const saved = entries.flatMap((entry) => {
      checkTime(clock);
      return draft.add(entry) ?? [];
    });
    const time = new Date().toISOString();
    draft.finish({ version: STORE_VERSION, id, time, project, entries: saved });
  } catch (error) {
    draft.abandon();
    if (fs.existsSync(folderOfSave(id))) return { id, isNew: false };
    throw error;
  }
  // The files are safe by now, whether or not this works.
  attempt(() => {
    addToUsage(draft.addedBytes);
    if (limits) keepWithinLimits(id, limits, clock);
  });
  return { id, isNew: true };
}

/** It throws the system's error if no save can be written, as inside Codex's sandbox. */
export function checkStoreIsWritable(): void {
  new Draft().abandon();
}

class Draft {
  /** The size of the content that the store did not hold before. */
  addedBytes = 0;
  readonly #folder: string;
  readonly #contentFolder = paths.join(storeFolder(), "content");
  readonly #space = Buffer.allocUnsafe(SMALL_FILE_BYTES);
  readonly #madeFolders = new Set<string>();
  readonly #addedContent: string[] = [];

  constructor() {
    const partial = paths.join(storeFolder(), "partial");
    this.#makeFolder(partial);
    this.#makeFolder(this.#contentFolder);
    fs.chmodSync(storeFolder(), PRIVATE_FOLDER);
    this.#folder = fs.mkdtempSync(partial + paths.sep);
  }

  add(entry: Entry): SavedEntry | undefined {
    const copy = copyIn(this.#folder, entry.path);
    this.#makeFolder(entry.kind === "folder" ? copy : paths.dirname(copy));
    if (entry.kind === "folder") return entry;

    const content = unlessGone(() => contentOf(entry, this.#space));
    if (!content) return undefined;
    if (entry.kind === "link") {
      fs.symlinkSync(content, copy);
      return entry;
    }
    const { path, kind, mode, changedAt } = entry;
    const hash = digest("sha256", content);
    const saved = { path, kind, mode, size: content.length, changedAt, hash };
    this.#addFile(saved, content, copy);
    return saved;
  }

  finish(save: Save): void {
    fs.writeFileSync(paths.join(this.#folder, INDEX_FILE), `${JSON.stringify(save)}\n`);
    fs.renameSync(this.#folder, folderOfSave(save.id));
  }

  /** Gives the space back, which matters most when the disk is full. */
  abandon(): void {
    fs.rmSync(this.#folder, { recursive: true, force: true });
    for (const path of this.#addedContent) {
      const isUnused = fs.statSync(path, { throwIfNoEntry: false })?.nlink === 1;
      if (isUnused) fs.rmSync(path, { force: true });
    }
  }

  #addFile(entry: SavedEntry, content: Buffer, copy: string): void {
    const shared = this.#contentFolder + paths.sep + contentName(entry);
    const isNew = !fs.existsSync(shared);
    if (!isNew && holds(shared, content) && link(shared, copy)) return;

    const descriptor = fs.openSync(copy, "wx");
    try {
      fs.writeFileSync(descriptor, content);
      fs.fchmodSync(descriptor, entry.mode);
    } finally {
      fs.closeSync(descriptor);
    }
    this.addedBytes += content.length;
    // Empty files have nothing to share, and `cp -a` would bring them all back as one file.
    if (isNew && content.length > 0 && link(copy, shared)) this.#addedContent.push(shared);
  }

  #makeFolder(folder: string): void {
    if (this.#madeFolders.has(folder)) return;
    makeFolder(folder, PRIVATE_FOLDER);
    this.#madeFolders.add(folder);
  }
}

/** A user may have moved a saved file back and edited it, so its name is no proof of its content. */
function holds(path: string, content: Buffer): boolean {
  return attempt(() => fs.readFileSync(path).equals(content)) === true;
}

/** Whether it worked. Some file systems have no hard links, and all limit their number. */
function link(existing: string, path: string): boolean {
  try {
    fs.linkSync(existing, path);
    return true;
  } catch {
    return false;
  }
}
