// A running Codex goes on calling the bundles that it loaded at its start, so a bundle outlives its
// entry in hooks.json.
import { statSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { manifestPathFor, realPathOf } from "@codex-kit/protocol/internal";
import { hasForeignMap, isOurBundle } from "../compile/banner.js";
import { entriesOf, type HooksDocument } from "./hooks-document.js";
import { bundleFolderOf, type HookRecord, type Manifest } from "./manifest.js";
import { scriptIn } from "./read-command.js";
import type { Target } from "./target.js";

/** This many bundles of each hook, and this many removed hooks, stay however old they are. */
const KEPT_BUNDLES = 3;
const KEPT_RETIRED_HOOKS = 10;
/** All others stay this long after they were replaced, which covers a working day's session. */
const GRACE_MS = 24 * 60 * 60 * 1000;

/** The manifest is committed and must not change with the clock, so times come from the disk. */
function wasWrittenRecently(path: string): boolean {
  if (path.includes("\0")) return false;
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats !== undefined && Date.now() - stats.mtimeMs < GRACE_MS;
}

/** Makes a test of whether any entry of the document runs a bundle of this name. */
function calledBy(document: HooksDocument): (bundle: string) => boolean {
  const scripts = new Set<string>();
  const otherCommands: string[] = [];
  for (const { identity } of entriesOf(document)) {
    const script = scriptIn(identity);
    if (script) scripts.add(posix.basename(script));
    else otherCommands.push(identity);
  }
  return (bundle) => scripts.has(bundle) || otherCommands.some((text) => text.includes(bundle));
}

/** Forgets the bundles of live hooks that no Codex can still need. */
export function forgetOldBundles(
  records: HookRecord[],
  document: HooksDocument,
  { bundleFolder }: Target,
): HookRecord[] {
  const isCalled = calledBy(document);
  const isNeeded = (bundle: string, index: number, bundles: string[]): boolean => {
    if (index < KEPT_BUNDLES || isCalled(bundle)) return true;
    // The list has the newest first. A bundle was replaced when its successor was written.
    const successor = basename(bundles[index - 1] as string);
    return wasWrittenRecently(join(bundleFolder, successor));
  };
  return records.map((record) => ({ ...record, bundles: record.bundles.filter(isNeeded) }));
}

/**
 * Forgets the hooks that were removed long ago.
 *
 * @param justRemoved - How many at the start of the list are being removed by this build.
 */
export function forgetOldHooks(
  retired: HookRecord[],
  justRemoved: number,
  { hooksPath }: Target,
): HookRecord[] {
  // No hook was removed later than the manifest was last written.
  if (wasWrittenRecently(manifestPathFor(hooksPath))) return retired;
  return retired.slice(0, Math.max(KEPT_RETIRED_HOOKS, justRemoved));
}

/**
 * The files of the bundles that the manifest has forgotten. The manifest is committed, so it is
 * untrusted input: a file must lie directly in the bundle folder, with no link on the way, and it
 * must be a bundle of ours.
 */
export function forgottenFiles(
  hooksPath: string,
  before: Manifest,
  after: Manifest,
  document: HooksDocument,
): string[] {
  const folder = bundleFolderOf(hooksPath, before);
  const isLink = realPathOf(folder) !== join(realPathOf(dirname(hooksPath)), before.bundleFolder);
  if (isLink) return [];

  const remembered = bundleNamesIn(after);
  const isCalled = calledBy(document);
  const files: string[] = [];
  for (const name of bundleNamesIn(before)) {
    if (remembered.has(name) || isCalled(name)) continue;
    if (name !== basename(name) || name.includes("\0")) continue;
    const path = join(folder, name);
    if (!isOurBundle(path)) continue;
    if (!hasForeignMap(path)) files.push(`${path}.map`);
    files.push(path);
  }
  return files;
}

function bundleNamesIn({ hooks, retired }: Manifest): Set<string> {
  return new Set([...hooks, ...retired].flatMap(({ bundles }) => bundles));
}
