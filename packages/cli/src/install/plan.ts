import { dirname, isAbsolute } from "node:path";
import { manifestPathFor, realPathOf } from "@codex-kit/protocol/internal";
import { bundleStem } from "../compile/sources.js";
import { UserError } from "../errors.js";
import { isFile } from "../files.js";
import { formatJson } from "../json/file.js";
import { planServer, type ServerChange } from "../resident/plan-server.js";
import { type BuiltHook, describeHook, obsoleteMap, pendingWrites } from "./built-hook.js";
import { type Entry, entriesOf, type HooksDocument, needingReview } from "./hooks-document.js";
import {
  type HookRecord,
  type Manifest,
  newManifest,
  pathToRecord,
  recordedPath,
  recordKey,
} from "./manifest.js";
import { merge } from "./merge.js";
import { missingPluginManifest } from "./plugin.js";
import { forgetOldBundles, forgetOldHooks, forgottenFiles } from "./prune.js";
import { scriptIn } from "./read-command.js";
import type { Request } from "./request.js";
import {
  readStoredHooks,
  readStoredManifest,
  type StoredHooks,
  type StoredManifest,
} from "./stored-state.js";
import type { Target } from "./target.js";
import { textWrite, type Write } from "./write.js";

export interface Plan {
  /** Each step is whole before the next begins, so that a build that is cut off breaks nothing. */
  steps: Write[][];
  deletions: string[];
  built: BuiltHook[];
  removed: HookRecord[];
  /** All of our hooks afterwards. */
  records: HookRecord[];
  document: HooksDocument;
  earlierDocument: HooksDocument;
  toReview: Entry[];
  /** The files whose merge conflicts this plan settles. */
  settled: string[];
  serverChange?: ServerChange;
  /** Whether it writes the server's file or its declaration. */
  changesServer: boolean;
}

/** The manifest's records, sorted by what this build does with them. */
interface Roster {
  live: HookRecord[];
  removed: HookRecord[];
  /** Those that are being removed, and then those that were removed earlier. */
  retired: HookRecord[];
}

export function hasChanges({ steps, deletions }: Plan): boolean {
  return steps.flat().length + deletions.length > 0;
}

/** Works out what a request changes. It reads the disk, and writes nothing. */
export function makePlan(request: Request): Plan {
  const { hooksPath } = request.target;
  const stored = readStoredManifest(hooksPath);
  const earlier = stored.manifest && withCurrentSpellings(stored.manifest, hooksPath);
  const earlierRecords = [...(earlier?.retired ?? []), ...(earlier?.hooks ?? [])];
  const target = withRecordedFolder(request.target, earlierRecords);

  const byKey = new Map(earlierRecords.map((record) => [recordKey(record), record]));
  const built = request.hooks.map((hook) => {
    const source = pathToRecord(hooksPath, hook.source);
    const previous = byKey.get(recordKey({ source, part: hook.part }));
    return describeHook(hook, target, request, previous);
  });
  const roster = makeRoster(built, earlier, request);

  const wanted = built.map((hook) => hook.wanted);
  const hooksFile = readStoredHooks(target, wanted, earlierRecords);
  const { document, retired } = merge(hooksFile.document, target, wanted, roster.retired);

  const server = planServer(request, target, {
    before: hooksFile.document,
    after: document,
    earlier: earlierRecords,
    retired: request.purge ? [] : retired,
  });

  const fileWrites = [...built.flatMap(pendingWrites), ...supportingFiles(target), ...server.files];
  const hooksWrites = hooksFileWrites(hooksPath, hooksFile, document);
  const manifest = nextManifest(request, built, { ...roster, retired }, document);
  const hasOtherWrites = fileWrites.length + hooksWrites.length > 0;
  const recordsSettings = hasOtherWrites || request.alwaysRecordSettings;
  manifest.lastBuild = earlier?.lastBuild;
  if (request.settings && recordsSettings) manifest.lastBuild = request.settings;
  const steps = [
    fileWrites,
    server.declaring,
    manifestWrites(hooksPath, stored, manifest),
    hooksWrites,
    server.undeclaring,
  ];

  const forgotten = earlier ? forgottenFiles(hooksPath, earlier, manifest, document) : [];
  const obsolete = [...forgotten, ...built.flatMap(obsoleteMap), ...server.deletions];
  const deletions = obsolete.filter(isFile);

  // Newer Codex hashes all of a plugin's files, so any change there needs review.
  const changesPlugin = target.mode === "plugin" && steps.flat().length > 0;
  const toReview = changesPlugin
    ? entriesOf(document)
    : needingReview(hooksFile.earlierVersions, document);

  const settled: string[] = [];
  if (hooksFile.hadConflict) settled.push(hooksPath);
  if (stored.hadConflict) settled.push(manifestPathFor(hooksPath));

  return {
    steps,
    deletions,
    built,
    removed: roster.removed,
    records: manifest.hooks,
    document,
    earlierDocument: hooksFile.document,
    toReview,
    settled,
    serverChange: server.change,
    changesServer: server.change !== undefined || server.files.length > 0,
  };
}

/** Spells each source as this build would, so that one file is never taken for two. */
function withCurrentSpellings(manifest: Manifest, hooksPath: string): Manifest {
  const respellPath = (path: string): string =>
    pathToRecord(hooksPath, recordedPath(hooksPath, path));
  const respell = (record: HookRecord): HookRecord => ({
    ...record,
    source: respellPath(record.source),
    inputs: record.inputs.map(respellPath),
  });
  return {
    ...manifest,
    hooks: manifest.hooks.map(respell),
    retired: manifest.retired.map(respell),
  };
}

/** Keeps the path that trusted commands already use, when this build came through another link. */
function withRecordedFolder(target: Target, records: HookRecord[]): Target {
  if (target.mode !== "absolute") return target;
  const realFolder = realPathOf(target.bundleFolder);
  const folders = records.map(({ command }) => dirname(scriptIn(command) ?? ""));
  const used = folders.findLast((path) => isAbsolute(path) && realPathOf(path) === realFolder);
  return used ? { ...target, bundleFolder: used } : target;
}

function makeRoster(built: BuiltHook[], earlier: Manifest | undefined, request: Request): Roster {
  const { hooksPath } = request.target;
  const builtSources = new Set(built.map(({ record }) => record.source));
  const builtKeys = new Set(built.map(({ record }) => recordKey(record)));
  const isNotBuilt = (record: HookRecord): boolean => !builtKeys.has(recordKey(record));

  const live = built.map(({ record }) => record);
  const removed: HookRecord[] = [];
  for (const record of earlier?.hooks.filter(isNotBuilt) ?? []) {
    // A source that is no longer a guard loses its lesser entries.
    const isGone =
      builtSources.has(record.source) ||
      request.shouldRemove(recordedPath(hooksPath, record.source));
    const list = isGone ? removed : live;
    list.push(record);
  }
  live.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
  refuseSharedNames(live, hooksPath);

  // A source that moved to another folder keeps its command, and so it is not retired.
  const liveCommands = new Set(live.map(({ command }) => command));
  const gone = [...removed, ...(earlier?.retired.filter(isNotBuilt) ?? [])];
  const retired = gone.filter(({ command }) => !liveCommands.has(command));
  return { live, removed, retired };
}

/** A guard's own hook comes before its lesser entries. */
function sortKey({ source, part = "" }: HookRecord): string {
  return `${source}\0${part}`;
}

function refuseSharedNames(records: HookRecord[], hooksPath: string): void {
  const owners = new Map<string, string>();
  for (const { source, part } of records) {
    // Some file systems ignore letter case.
    const name = bundleStem(source, part).toLowerCase();
    const other = owners.get(name);
    if (other) {
      const both = [other, source].map((path) => recordedPath(hooksPath, path)).join(" and ");
      throw new UserError(`${both} would both be built as ${name}.mjs. Rename one of them.`);
    }
    owners.set(name, source);
  }
}

function nextManifest(
  { target, purge }: Request,
  built: BuiltHook[],
  roster: Roster,
  document: HooksDocument,
): Manifest {
  let { live, retired } = roster;
  // Only a build that has other changes forgets, so that output never goes stale with time alone.
  if (roster.removed.length > 0 || built.some(({ hasNewName }) => hasNewName)) {
    live = forgetOldBundles(live, document, target);
    retired = forgetOldHooks(retired, roster.removed.length, target);
  }
  return newManifest({
    bundleFolder: target.bundleFolder === dirname(target.hooksPath) ? "." : "bin",
    hooks: live,
    retired: purge ? [] : retired,
  });
}

/** The files other than bundles that the entries need in order to run. */
function supportingFiles({ mode, anchor, hooksPath }: Target): Write[] {
  if (mode !== "plugin" || !anchor) return [];
  return missingPluginManifest(anchor.folder, hooksPath);
}

function manifestWrites(hooksPath: string, stored: StoredManifest, manifest: Manifest): Write[] {
  const isSame = JSON.stringify(stored.manifest) === JSON.stringify(manifest);
  if (isSame && !stored.hadConflict) return [];
  const path = manifestPathFor(hooksPath);
  return [textWrite(path, formatJson(manifest, path))];
}

function hooksFileWrites(path: string, stored: StoredHooks, document: HooksDocument): Write[] {
  const isSame = JSON.stringify(stored.document) === JSON.stringify(document);
  // Codex drops a file that has a byte order mark.
  if (isSame && !stored.hadConflict && !stored.file.hasByteOrderMark) return [];
  return [textWrite(path, formatJson(document, path, stored.file))];
}
