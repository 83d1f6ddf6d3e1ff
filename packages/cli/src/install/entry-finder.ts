import { dirname, join, posix } from "node:path";
import { realPathOf } from "@codex-kit/protocol/internal";
import { isForeignFile } from "../compile/banner.js";
import { portablePath, withSlashes } from "../files.js";
import { groupBy } from "../group-by.js";
import type { ResidentHandler } from "../resident/entry.js";
import { serverNameFor } from "../resident/server-name.js";
import type { Handler } from "./handler.js";
import { type Entry, entriesOf, type HooksDocument } from "./hooks-document.js";
import type { HookRecord } from "./manifest.js";
import { scriptIn } from "./read-command.js";
import { ANCHORS, type Target } from "./target.js";

/** An entry that hooks.json should have. */
export interface WantedEntry {
  /** What its bundles are named after. */
  stem: string;
  event: string;
  matcher?: string;
  handler: Handler | ResidentHandler;
  /** What `Entry.identity` will be. */
  identity: string;
  /** The manifest's record of the same source, from an earlier build. */
  previous?: HookRecord;
}

/** A folder that can hold our bundles, and one way in which a command can spell it. */
interface SpelledFolder {
  path: string;
  spelling: string;
}

/**
 * Finds our entries in a hooks.json. Usually the manifest holds an entry's command. The two files
 * are out of step after a killed build, a merge or a move from `@goodfoot/codex-hooks`, and then an
 * entry is known by the script that it runs.
 */
export class EntryFinder {
  readonly #byCommand: Map<string, Entry[]>;
  readonly #byScript: Map<string, Entry[]>;
  readonly #claimed = new Set<Entry>();
  readonly #folders: SpelledFolder[];

  constructor(document: HooksDocument, target: Target) {
    const entries = entriesOf(document);
    this.#byCommand = groupBy(entries, ({ identity }) => identity);
    this.#byScript = groupBy(entries, ({ identity }) => withAnyHash(scriptIn(identity) ?? ""));
    // The entries under this key run no script.
    this.#byScript.delete("");
    const folders = [target.bundleFolder, dirname(target.hooksPath)];
    this.#folders = folders.flatMap((path) => spellingsOf(path, target));
    this.#folders.push({ path: target.bundleFolder, spelling: serverNameFor(target) });
  }

  /** The unclaimed entries that have a record's command, or that run one of its bundles. */
  ofRecord(record: HookRecord | undefined): Entry[] {
    if (!record) return [];
    const found = [...(this.#byCommand.get(record.command) ?? [])];
    const folder = posix.dirname(scriptIn(record.command) ?? "");
    for (const bundle of record.bundles) {
      const script = `${folder}/${bundle}`;
      found.push(...this.#running(script).filter(({ identity }) => scriptIn(identity) === script));
    }
    return this.#unclaimed(found, record.event);
  }

  /** The unclaimed entries that run the wanted bundle, or another bundle of the same name. */
  ofSameName({ stem, event, identity }: WantedEntry): Entry[] {
    const found = [...this.#running(scriptIn(identity) ?? "")];
    for (const { path, spelling } of this.#folders) {
      // Any hash will do here, since the search ignores hashes.
      found.push(...this.#running(`${spelling}/${stem}.00000000.mjs`));
      // A name with no hash could also be that of a hand-written script.
      const unhashed = this.#running(`${spelling}/${stem}.mjs`);
      if (unhashed.length > 0 && !isForeignFile(join(path, `${stem}.mjs`))) found.push(...unhashed);
    }
    return this.#unclaimed(found, event);
  }

  /** Takes the first of these entries, so that no later search finds it. */
  claimFirst([entry]: Entry[]): Entry | undefined {
    if (entry) this.#claimed.add(entry);
    return entry;
  }

  /** The entries that run this script, or one whose name differs only in its hash. */
  #running(script: string): Entry[] {
    return this.#byScript.get(withAnyHash(script)) ?? [];
  }

  #unclaimed(entries: Entry[], event: string): Entry[] {
    const distinct = [...new Set(entries)];
    return distinct.filter((entry) => entry.event === event && !this.#claimed.has(entry));
  }
}

function withAnyHash(script: string): string {
  return script.replace(/\.[\da-f]{8}\.mjs$/, ".HASH.mjs");
}

function spellingsOf(path: string, { anchor }: Target): SpelledFolder[] {
  const spellings = new Set([withSlashes(path), withSlashes(realPathOf(path))]);
  if (anchor) {
    const fromAnchor = portablePath(anchor.folder, path);
    for (const text of Object.values(ANCHORS)) {
      spellings.add(fromAnchor === "" ? text : `${text}/${fromAnchor}`);
    }
  }
  return [...spellings].map((spelling) => ({ path, spelling }));
}
