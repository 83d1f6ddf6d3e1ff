import {
  isJsonObject,
  type JsonFile,
  JsonFileError,
  type JsonObject,
  readJsonFile,
} from "../json-file.js";

/** Holds a removed handler's place inside a shared group, where Codex has no empty entry that it skips silently. */
export const PLACEHOLDER_COMMAND = "exit 0 # codex-kit: keeps later hooks in their trusted places";

export type Group = JsonObject & { hooks: JsonObject[] };

/** A handler and its place. Codex keys trust by that place. */
export interface Entry {
  event: string;
  groupIndex: number;
  handlerIndex: number;
  group: Group;
  handler: JsonObject;
  /** "" when it has none. */
  command: string;
}

export type HooksDocument = JsonObject & { hooks: JsonObject };

/** Refuses a file that we could not add to without changing what its author wrote. */
export function readHooksFile(path: string): JsonFile & { document: HooksDocument } {
  const file = readJsonFile(path);
  const root = file.value === undefined ? {} : file.value;
  if (!isJsonObject(root)) throw new JsonFileError(path, "it is not a JSON object");
  const hooks = root.hooks ?? {};
  if (!isJsonObject(hooks)) throw new JsonFileError(path, '"hooks" is not an object');
  return { ...file, document: { ...root, hooks } };
}

/** Every handler, passing over whatever is malformed. */
export function entriesOf(document: unknown): Entry[] {
  const listed = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  return Object.entries(Object(Object(document).hooks)).flatMap(([event, groups]) =>
    listed(groups).flatMap((group, groupIndex) =>
      listed(Object(group).hooks).flatMap((handler, handlerIndex) => {
        if (!isJsonObject(handler)) return [];
        const command = typeof handler.command === "string" ? handler.command : "";
        return { event, groupIndex, handlerIndex, group: group as Group, handler, command };
      }),
    ),
  );
}

export function positionOf({
  event,
  groupIndex,
  handlerIndex,
}: Pick<Entry, "event" | "groupIndex" | "handlerIndex">): string {
  return `${event}[${groupIndex}].hooks[${handlerIndex}]`;
}

/** Takes entries out in place. No other entry moves. */
export function vacate(document: HooksDocument, entries: Entry[]): void {
  const emptied = new Set<unknown>();
  for (const { group, handlerIndex } of entries)
    group.hooks[handlerIndex] = { type: "command", command: PLACEHOLDER_COMMAND };
  for (const { group } of entries) {
    while (group.hooks.at(-1)?.command === PLACEHOLDER_COMMAND) group.hooks.pop();
    if (group.hooks.length > 0) continue;
    delete group.matcher;
    emptied.add(group);
  }
  for (const event of new Set(entries.map((entry) => entry.event))) {
    const groups = document.hooks[event] as unknown[];
    if (!emptied.has(groups.at(-1))) continue;
    while (JSON.stringify(groups.at(-1)) === '{"hooks":[]}') groups.pop();
    if (groups.length === 0) delete document.hooks[event];
  }
}

/** The entries that Codex's trust no longer covers, as they are new at their place or differ in what it hashes. */
export function needingReview(before: HooksDocument, after: HooksDocument): Entry[] {
  const identity = (entry: Entry): string => {
    const { commandWindows: _notHashed, ...hashed } = entry.handler;
    const fields = Object.entries(hashed).filter(([, value]) => value != null);
    return JSON.stringify([positionOf(entry), entry.group.matcher ?? null, fields.sort()]);
  };
  const known = new Set(entriesOf(before).map(identity));
  return entriesOf(after).filter(
    (entry) => entry.command !== PLACEHOLDER_COMMAND && !known.has(identity(entry)),
  );
}
