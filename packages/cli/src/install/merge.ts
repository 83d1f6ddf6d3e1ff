import { dirname, join, posix } from "node:path";
import { matcherNames } from "@codex-kit/protocol/wire";
import { isForeignFile } from "../compile/banner.js";
import { portablePath, withSlashes } from "../files.js";
import { JsonFileError } from "../json-file.js";
import { type Handler, scriptIn } from "./handler.js";
import { type Entry, entriesOf, type HooksDocument, vacate } from "./hooks-document.js";
import type { HookRecord } from "./manifest.js";
import { ANCHORS, type Target } from "./target.js";

/** A hook that hooks.json should have. */
export interface Wanted {
  stem: string;
  event: string;
  matcher?: string;
  handler: Handler;
  previous?: HookRecord;
}

/**
 * Finds our entries. The manifest's command identifies one. When the two files are out of step, after a killed build,
 * a merge or a move from `@goodfoot/codex-hooks`, the script that an entry runs does.
 */
class Claims {
  readonly #byCommand = new Map<string, Entry[]>();
  readonly #byScript = new Map<string, Entry[]>();
  readonly #taken = new Set<Entry>();
  /** The bundles' folder and that of hooks.json, with each spelling that a command can have for them. */
  readonly #folders: { path: string; spelling: string }[];

  constructor(document: HooksDocument, { hooksPath, bundleFolder, anchor }: Target) {
    const add = (index: Map<string, Entry[]>, key: string, entry: Entry): unknown =>
      index.get(key)?.push(entry) ?? index.set(key, [entry]);
    for (const entry of entriesOf(document)) {
      add(this.#byCommand, entry.command, entry);
      add(
        this.#byScript,
        scriptIn(entry.command)?.replace(/\.[\da-f]{8}\.mjs$/, ".HASH.mjs") ?? "",
        entry,
      );
    }
    this.#folders = [bundleFolder, dirname(hooksPath)].flatMap((path) => {
      const anchored = anchor
        ? Object.values(ANCHORS).map((text) =>
            `${text}/${portablePath(anchor.folder, path)}`.replace(/\/$/, ""),
          )
        : [];
      return [withSlashes(path), ...anchored].map((spelling) => ({ path, spelling }));
    });
  }

  recorded(record: HookRecord | undefined): Entry[] {
    if (!record) return [];
    const scripts = record.bundles.map((name) => `${folderOf(record.command)}/${name}`);
    const older = scripts.flatMap((script) =>
      this.#running(script).filter(({ command }) => scriptIn(command) === script),
    );
    return this.#free([...(this.#byCommand.get(record.command) ?? []), ...older], record.event);
  }

  /** Entries that run the file we are about to write, or another bundle of the same source. */
  alike({ stem, event, handler }: Wanted): Entry[] {
    const others = this.#folders.flatMap(({ path, spelling }) => [
      ...this.#running(`${spelling}/${stem}.00000000.mjs`),
      // With no hash, the name alone could be that of a hand-written script.
      ...this.#running(`${spelling}/${stem}.mjs`).filter(
        () => !isForeignFile(join(path, `${stem}.mjs`)),
      ),
    ]);
    return this.#free([...this.#running(scriptIn(handler.command) ?? "?"), ...others], event);
  }

  take(entry: Entry | undefined): Entry | undefined {
    if (entry) this.#taken.add(entry);
    return entry;
  }

  #running(script: string): Entry[] {
    return this.#byScript.get(script.replace(/\.[\da-f]{8}\.mjs$/, ".HASH.mjs")) ?? [];
  }

  #free(entries: Entry[], event: string): Entry[] {
    return [...new Set(entries)].filter(
      (entry) => entry.event === event && !this.#taken.has(entry),
    );
  }
}

function folderOf(command: string): string {
  return posix.dirname(scriptIn(command) ?? "");
}

function sameMatcher(a: unknown, b: unknown): boolean {
  return a === b || [a, b].every((matcher) => matcherNames(matcher as string) === "all");
}

/** Returns the document with the wanted hooks in it and the removed ones out. Nothing else changes or moves. */
export function merge(
  original: HooksDocument,
  target: Target,
  wanted: Wanted[],
  removed: HookRecord[],
): HooksDocument {
  const document = structuredClone(original);
  const claims = new Claims(document, target);
  const places = wanted
    .map(({ previous }) => claims.take(claims.recorded(previous)[0]))
    .map((entry, index) => entry ?? claims.take(claims.alike(wanted[index] as Wanted)[0]));
  const leaving = removed.flatMap((record) => claims.recorded(record));
  const appended: Wanted[] = [];
  for (const [index, hook] of wanted.entries()) {
    const entry = places[index];
    // A copy under another matcher is the user's. One under the same matcher is left from a merge.
    if (entry)
      leaving.push(
        ...claims
          .alike(hook)
          .filter(({ group }) => sameMatcher(group.matcher, entry.group.matcher)),
      );
    if (entry && updateInPlace(entry, hook)) continue;
    if (entry) leaving.push(entry);
    appended.push(hook);
  }
  vacate(document, leaving);
  for (const { event, matcher, handler } of appended) {
    const groups = document.hooks[event] ?? [];
    if (!Array.isArray(groups)) throw new JsonFileError(target.hooksPath, `${event} is not a list`);
    groups.push({ matcher, hooks: [handler] });
    document.hooks[event] = groups;
  }
  return document;
}

function updateInPlace({ event, group, handlerIndex, handler }: Entry, hook: Wanted): boolean {
  const keepsMatcher = sameMatcher(group.matcher, hook.matcher);
  // A group's matcher belongs to all of its handlers.
  if (event !== hook.event || (!keepsMatcher && group.hooks.length > 1)) return false;
  if (!keepsMatcher) group.matcher = hook.matcher;
  group.hooks[handlerIndex] = { ...handler, ...hook.handler };
  return true;
}
