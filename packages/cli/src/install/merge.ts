import { JsonFileError } from "../json/errors.js";
import { EntryFinder, type WantedEntry } from "./entry-finder.js";
import {
  type Entry,
  type HooksDocument,
  isGroup,
  isSameMatcher,
  PLACEHOLDER_COMMAND,
  placeholder,
  removeEntries,
} from "./hooks-document.js";
import type { HookRecord } from "./manifest.js";
import type { Target } from "./target.js";

export interface Merged {
  document: HooksDocument;
  /** The retired records, each with the position that its entry had. */
  retired: HookRecord[];
}

/** Puts the wanted entries into a copy of the document, and takes the retired ones out of it. */
export function merge(
  original: HooksDocument,
  target: Target,
  wanted: WantedEntry[],
  toRetire: HookRecord[],
): Merged {
  const document = structuredClone(original);
  const finder = new EntryFinder(document, target);
  const existing = claimEntries(finder, wanted);

  const leaving = toRetire.flatMap((record) => finder.ofRecord(record));
  const retired = toRetire.map((record) => withPosition(record, finder.ofRecord(record)[0]));

  const homeless: WantedEntry[] = [];
  for (const hook of wanted) {
    const entry = existing.get(hook);
    if (!entry) {
      homeless.push(hook);
      continue;
    }
    leaving.push(...duplicatesOf(entry, finder.ofSameName(hook)));
    if (updateInPlace(entry, hook)) continue;
    leaving.push(entry);
    homeless.push(hook);
  }
  removeEntries(document, leaving);

  const toAppend: WantedEntry[] = [];
  for (const hook of homeless) {
    const isBack = restoreToOldPosition(groupsOf(document, hook.event, target), hook);
    if (!isBack) toAppend.push(hook);
  }
  for (const hook of toAppend) append(groupsOf(document, hook.event, target), hook, retired);
  return { document, retired };
}

/** Every hook gets the entry of its own record before any hook gets one by its name alone. */
function claimEntries(
  finder: EntryFinder,
  wanted: WantedEntry[],
): Map<WantedEntry, Entry | undefined> {
  const claimed = new Map<WantedEntry, Entry | undefined>();
  for (const hook of wanted) claimed.set(hook, finder.claimFirst(finder.ofRecord(hook.previous)));
  for (const hook of wanted) {
    if (!claimed.get(hook)) claimed.set(hook, finder.claimFirst(finder.ofSameName(hook)));
  }
  return claimed;
}

function withPosition(record: HookRecord, entry: Entry | undefined): HookRecord {
  if (!entry) return record;
  const { groupIndex, handlerIndex } = entry;
  return { ...record, position: { groupIndex, handlerIndex } };
}

/** A copy under the same matcher is left over from a merge. One under another is the user's. */
function duplicatesOf(entry: Entry, copies: Entry[]): Entry[] {
  return copies.filter(({ group }) => isSameMatcher(group.matcher, entry.group.matcher));
}

function updateInPlace({ event, group, handlerIndex, handler }: Entry, hook: WantedEntry): boolean {
  if (event !== hook.event) return false;
  if (!isSameMatcher(group.matcher, hook.matcher)) {
    // A group's matcher belongs to all of its handlers.
    if (group.hooks.length > 1) return false;
    group.matcher = hook.matcher;
  }
  // The keys of one type of handler mean nothing in the other.
  const kept = handler.type === hook.handler.type ? handler : {};
  group.hooks[handlerIndex] = { ...kept, ...hook.handler };
  return true;
}

function groupsOf(document: HooksDocument, event: string, { hooksPath }: Target): unknown[] {
  document.hooks[event] ??= [];
  const groups = document.hooks[event];
  if (!Array.isArray(groups)) throw new JsonFileError(hooksPath, `${event} is not a list`);
  return groups;
}

function padGroups(groups: unknown[], length: number): void {
  while (groups.length < length) groups.push({ hooks: [] });
}

/** A hook that comes back to the place that it left is still trusted. */
function restoreToOldPosition(groups: unknown[], hook: WantedEntry): boolean {
  const { previous, matcher } = hook;
  if (!previous?.position || previous.event !== hook.event) return false;
  const { groupIndex, handlerIndex } = previous.position;

  padGroups(groups, groupIndex + 1);
  const group = groups[groupIndex];
  if (!isGroup(group)) return false;

  const { hooks: handlers, ...otherKeys } = group;
  if (handlers.length === 0) {
    groups[groupIndex] = { ...otherKeys, matcher, hooks: handlers };
  } else {
    const occupant = handlers[handlerIndex];
    const isVacant = occupant === undefined || occupant?.command === PLACEHOLDER_COMMAND;
    if (!isVacant || !isSameMatcher(group.matcher, matcher)) return false;
  }
  while (handlers.length < handlerIndex) handlers.push(placeholder());
  handlers[handlerIndex] = { ...hook.handler };
  return true;
}

/** A new hook goes behind the places that retired hooks may come back to. */
function append(groups: unknown[], hook: WantedEntry, retired: HookRecord[]): void {
  for (const { event, position } of retired) {
    if (event === hook.event && position) padGroups(groups, position.groupIndex + 1);
  }
  groups.push({ matcher: hook.matcher, hooks: [hook.handler] });
}
