import { isRecord, type JsonObject, matcherNames } from "@codex-kit/protocol/internal";
import { JsonFileError } from "../json/errors.js";
import type { JsonFile } from "../json/file.js";
import { isResidentHandler, residentIdentity } from "../resident/server-name.js";

/**
 * Holds a removed handler's place inside a shared group. Codex has no empty handler that it would
 * skip without a warning.
 */
export const PLACEHOLDER_COMMAND = "exit 0 # codex-kit: keeps later hooks in their trusted places";

export type Group = JsonObject & { hooks: JsonObject[] };

/** Where a handler stands among those of its event. Codex keys trust by this. */
export interface Position {
  groupIndex: number;
  handlerIndex: number;
}

/** A handler and where it stands. */
export interface Entry extends Position {
  event: string;
  group: Group;
  handler: JsonObject;
  /** This is empty when the handler has no command. */
  command: string;
  /** What the manifest knows it by: its command, or what stands for that in a resident entry. */
  identity: string;
}

export type HooksDocument = JsonObject & { hooks: JsonObject };

/** Refuses a file that we could not add to without changing what its author wrote. */
export function hooksDocumentOf({ value = {} }: JsonFile, path: string): HooksDocument {
  if (!isRecord(value)) throw new JsonFileError(path, "it is not a JSON object");
  const hooks = value.hooks ?? {};
  if (!isRecord(hooks)) throw new JsonFileError(path, '"hooks" is not an object');
  return { ...value, hooks };
}

export function isGroup(value: unknown): value is Group {
  return isRecord(value) && Array.isArray(value.hooks);
}

/** Every handler in the document. Whatever is malformed is passed over. */
export function entriesOf(document: unknown): Entry[] {
  if (!isRecord(document) || !isRecord(document.hooks)) return [];
  return Object.entries(document.hooks).flatMap(([event, groups]) => {
    if (!Array.isArray(groups)) return [];
    return groups.flatMap((group, groupIndex) => entriesOfGroup(event, group, groupIndex));
  });
}

function entriesOfGroup(event: string, group: unknown, groupIndex: number): Entry[] {
  if (!isGroup(group)) return [];
  return group.hooks.flatMap((handler, handlerIndex) => {
    if (!isRecord(handler)) return [];
    const command = typeof handler.command === "string" ? handler.command : "";
    const identity = isResidentHandler(handler)
      ? residentIdentity(handler.server, handler.tool)
      : command;
    return { event, groupIndex, handlerIndex, group, handler, command, identity };
  });
}

export function positionOf(entry: Position & { event: string }): string {
  return `${entry.event}[${entry.groupIndex}].hooks[${entry.handlerIndex}]`;
}

export function isSameMatcher(a: unknown, b: unknown): boolean {
  return a === b || [a, b].every((matcher) => matcherNames(matcher as string) === "all");
}

export function placeholder(): JsonObject {
  return { type: "command", command: PLACEHOLDER_COMMAND };
}

function isEmptyGroup(group: unknown): boolean {
  return isGroup(group) && group.hooks.length === 0 && Object.keys(group).length === 1;
}

/** Takes entries out of the document. No other entry moves, so a gap is left where one is needed. */
export function removeEntries(document: HooksDocument, entries: Entry[]): void {
  for (const { group, handlerIndex } of entries) group.hooks[handlerIndex] = placeholder();

  const emptied = new Set<unknown>();
  for (const { group } of entries) {
    while (group.hooks.at(-1)?.command === PLACEHOLDER_COMMAND) group.hooks.pop();
    if (group.hooks.length > 0) continue;
    delete group.matcher;
    emptied.add(group);
  }

  for (const event of new Set(entries.map((entry) => entry.event))) {
    const groups = document.hooks[event] as unknown[];
    if (!emptied.has(groups.at(-1))) continue;
    while (isEmptyGroup(groups.at(-1))) groups.pop();
    if (groups.length === 0) delete document.hooks[event];
  }
}

/**
 * The entries that trust no longer covers: they are new at their place, or they have changed.
 *
 * @param before - After a merge or a rebase there are two, and the user may have trusted either.
 */
export function needingReview(before: HooksDocument[], after: HooksDocument): Entry[] {
  const versions = before.map((document) => new Set(entriesOf(document).map(trustIdentity)));
  const entries = entriesOf(after).filter(({ command }) => command !== PLACEHOLDER_COMMAND);
  return entries.filter((entry) => versions.some((trusted) => !trusted.has(trustIdentity(entry))));
}

/** An entry's place, and all that Codex hashes of it. */
function trustIdentity(entry: Entry): string {
  const { commandWindows: _notHashed, ...hashed } = entry.handler;
  const fields = Object.entries(hashed).filter(([, value]) => value != null);
  return JSON.stringify([positionOf(entry), entry.group.matcher ?? null, fields.sort()]);
}
