// Reads hooks.json and the manifest as a build finds them, which may be in the middle of a merge.
import { isDeepStrictEqual } from "node:util";
import { manifestPathFor } from "@codex-kit/protocol/internal";
import { UserError } from "../errors.js";
import { JsonConflictError, JsonFileError } from "../json/errors.js";
import { type JsonFile, parseJsonFile, readJsonFile } from "../json/file.js";
import { EntryFinder, type WantedEntry } from "./entry-finder.js";
import {
  type Entry,
  entriesOf,
  type HooksDocument,
  hooksDocumentOf,
  isGroup,
  PLACEHOLDER_COMMAND,
} from "./hooks-document.js";
import {
  checkedManifest,
  type HookRecord,
  type Manifest,
  readManifest,
  recordKey,
} from "./manifest.js";
import type { Target } from "./target.js";

export interface StoredManifest {
  manifest?: Manifest;
  hadConflict: boolean;
}

export interface StoredHooks {
  file: JsonFile;
  document: HooksDocument;
  hadConflict: boolean;
  /** What the user may have trusted: the file as it was, or else each side of its conflict. */
  earlierVersions: HooksDocument[];
}

/** The manifest. If it has a merge conflict, the result holds the hooks of both sides. */
export function readStoredManifest(hooksPath: string): StoredManifest {
  try {
    return { manifest: readManifest(hooksPath), hadConflict: false };
  } catch (error) {
    if (!(error instanceof JsonConflictError)) throw error;
    const path = manifestPathFor(hooksPath);
    const readSide = (text: string): Manifest =>
      checkedManifest(parseJsonFile(text, path).value, path);
    const fix = "Delete this file and build again with -i and -o.";
    const [ours, theirs] = readSides(error, readSide, fix);
    return { manifest: unionOf(ours, theirs), hadConflict: true };
  }
}

function readSides<Side>(
  conflict: JsonConflictError,
  read: (text: string) => Side,
  fix: string,
): [ours: Side, theirs: Side] {
  try {
    return [read(conflict.ours), read(conflict.theirs)];
  } catch (error) {
    if (!(error instanceof JsonFileError)) throw error;
    throw unsettledError(conflict, `on one side, ${error.fault}`, fix);
  }
}

function unsettledError({ place }: JsonConflictError, reason: string, fix: string): UserError {
  return new UserError(
    `${place}: a build cannot settle this merge conflict: ${reason}. The file was left as it is.\n${fix}`,
  );
}

/** A hook that is live on either side stays live, and keeps the bundles of both. */
function unionOf(ours: Manifest, theirs: Manifest): Manifest {
  const live = [...ours.hooks, ...theirs.hooks];
  const byKey = new Map<string, HookRecord>();
  for (const record of [...live, ...ours.retired, ...theirs.retired]) {
    const first = byKey.get(recordKey(record)) ?? record;
    const bundles = [...new Set([...first.bundles, ...record.bundles])];
    byKey.set(recordKey(record), { ...first, bundles });
  }
  const liveKeys = new Set(live.map(recordKey));
  const records = [...byKey.values()];
  return {
    ...ours,
    lastBuild: ours.lastBuild ?? theirs.lastBuild,
    hooks: records.filter((record) => liveKeys.has(recordKey(record))),
    retired: records.filter((record) => !liveKeys.has(recordKey(record))),
  };
}

/**
 * hooks.json. A merge conflict is settled if its sides differ only in our entries. The result is
 * then the checked-out side, whose places are the trusted ones, with the other side's new hooks.
 */
export function readStoredHooks(
  target: Target,
  wanted: WantedEntry[],
  records: HookRecord[],
): StoredHooks {
  const { hooksPath } = target;
  try {
    const file = readJsonFile(hooksPath);
    const document = hooksDocumentOf(file, hooksPath);
    return { file, document, hadConflict: false, earlierVersions: [document] };
  } catch (error) {
    if (!(error instanceof JsonConflictError)) throw error;
    return settleHooks(error, target, wanted, records);
  }
}

function settleHooks(
  conflict: JsonConflictError,
  target: Target,
  wanted: WantedEntry[],
  records: HookRecord[],
): StoredHooks {
  const readSide = (
    text: string,
  ): { file: JsonFile; document: HooksDocument; finder: EntryFinder } => {
    const file = parseJsonFile(text, target.hooksPath);
    const document = hooksDocumentOf(file, target.hooksPath);
    return { file, document, finder: new EntryFinder(document, target) };
  };
  const fix =
    "Resolve it by hand, keeping either side's version of the entries that codex-kit wrote. Then build again.";
  const [ours, theirs] = readSides(conflict, readSide, fix);

  const [oursLeft, theirsLeft] = [ours, theirs].map(({ document, finder }) => {
    const recorded = records.flatMap((record) => finder.ofRecord(record));
    const sameName = wanted.flatMap((hook) => finder.ofSameName(hook));
    return withoutEntries(document, [...recorded, ...sameName]);
  });
  if (!isDeepStrictEqual(oursLeft, theirsLeft)) {
    throw unsettledError(conflict, "its sides differ in more than codex-kit's entries", fix);
  }

  const document = structuredClone(ours.document);
  for (const record of records) {
    const [entry] = theirs.finder.ofRecord(record);
    if (!entry || ours.finder.ofRecord(record).length > 0) continue;
    const groups = (document.hooks[entry.event] ?? []) as unknown[];
    document.hooks[entry.event] = [...groups, { ...entry.group, hooks: [entry.handler] }];
  }
  const earlierVersions = [ours.document, theirs.document];
  return { file: ours.file, document, hadConflict: true, earlierVersions };
}

/** What is left of a document without these entries, and without the gaps that removals left. */
function withoutEntries(document: HooksDocument, entries: Entry[]): HooksDocument {
  const gaps = entriesOf(document).filter(({ command }) => command === PLACEHOLDER_COMMAND);
  const dropped = new Set([...entries, ...gaps].map(({ handler }) => handler));

  const restOfGroup = (group: unknown): unknown[] => {
    if (!isGroup(group)) return [group];
    const hooks = group.hooks.filter((handler) => !dropped.has(handler));
    return hooks.length > 0 ? [{ ...group, hooks }] : [];
  };
  const events = Object.entries(document.hooks).flatMap(([event, groups]) => {
    if (!Array.isArray(groups)) return [[event, groups]];
    const rest = groups.flatMap(restOfGroup);
    return rest.length > 0 ? [[event, rest]] : [];
  });
  return { ...document, hooks: Object.fromEntries(events) };
}
