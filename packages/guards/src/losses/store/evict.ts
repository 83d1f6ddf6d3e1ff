// Keeps the store within its limits. To measure it takes long, so each save only adds its size to a
// running total, and the store is measured when that is too high or too old.
import type { Stats } from "node:fs";
import { attempt, fs, paths } from "@codex-kit/protocol/internal";
import type { Limits } from "../limits.js";
import { type Clock, checkTime } from "../obstacle.js";
import { contentName, folderOfSave, namesIn, readSaves, storeFolder } from "./layout.js";

const EVICTED = "evicted-";
const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/** Call it after each save. */
export function addToUsage(bytes: number): void {
  fs.appendFileSync(usageFile(), `${bytes}\n`);
}

/**
 * Evicts the saves that are past the limits, but never the new one. If time runs out, it throws, and
 * the next save takes the work up again.
 */
export function keepWithinLimits(newId: string, limits: Limits, clock: Clock): void {
  const lines = fs.readFileSync(usageFile(), "utf8").trim().split("\n");
  const [measuredAt = 0, ...sizes] = lines.map(Number);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const age = Math.abs(Date.now() - measuredAt);
  if (total <= limits.maxStoreBytes && age < Math.min(HOUR, limits.maxDays * DAY)) return;

  checkTime(clock);
  const keptBytes = evictOldest(newId, limits);
  // Content is also left over once the user has deleted a save, which the total does not know of.
  const isSmaller = keptBytes < total;
  if (emptyPartial(clock) || isSmaller) removeUnusedContent(clock);
  fs.writeFileSync(usageFile(), `${Date.now()}\n${keptBytes}\n`);
}

function usageFile(): string {
  return paths.join(storeFolder(), "usage");
}

/** Returns the size of the saves that stay. */
function evictOldest(newId: string, { maxStoreBytes, maxDays }: Limits): number {
  const counted = new Set<string>();
  let total = 0;
  let keptBytes = 0;
  for (const { id, time, entries } of readSaves()) {
    for (const entry of entries) {
      if (entry.kind !== "file" || counted.has(contentName(entry))) continue;
      counted.add(contentName(entry));
      total += entry.size;
    }
    const isExpired = Date.now() - Date.parse(time) > maxDays * DAY;
    if (id === newId || (total <= maxStoreBytes && !isExpired)) keptBytes = total;
    else evict(id);
  }
  return keptBytes;
}

/** The save is only moved away here, so that a kill cannot leave a part of it under its id. */
function evict(id: string): void {
  // Another guard may be evicting it too.
  attempt(() =>
    fs.renameSync(folderOfSave(id), paths.join(storeFolder(), "partial", EVICTED + id)),
  );
}

/** Removes evicted saves, and what killed guards have left. Returns whether there were any. */
function emptyPartial(clock: Clock): boolean {
  const leftOver = entriesIn("partial").filter(({ path, stats }) => {
    return paths.basename(path).startsWith(EVICTED) || Date.now() - stats.mtimeMs > HOUR;
  });
  for (const { path } of leftOver) {
    checkTime(clock);
    fs.rmSync(path, { recursive: true, force: true });
  }
  return leftOver.length > 0;
}

function removeUnusedContent(clock: Clock): void {
  for (const { path, stats } of entriesIn("content")) {
    checkTime(clock);
    if (stats.nlink === 1) fs.rmSync(path, { force: true });
  }
}

function entriesIn(name: string): { path: string; stats: Stats }[] {
  const folder = paths.join(storeFolder(), name);
  return namesIn(folder).flatMap((child) => {
    const path = paths.join(folder, child);
    const stats = fs.lstatSync(path, { throwIfNoEntry: false });
    return stats ? [{ path, stats }] : [];
  });
}
