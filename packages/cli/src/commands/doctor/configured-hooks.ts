import { dirname, join } from "node:path";
import type { JsonObject } from "@codex-kit/protocol/internal";
import {
  codexHome,
  type ListedHook,
  pluginManifestIn,
  realPathOf,
} from "@codex-kit/protocol/internal";
import { findUpSync } from "find-up";
import { type Entry, PLACEHOLDER_COMMAND, positionOf } from "../../install/hooks-document.js";
import { type HookRecord, recordedPath } from "../../install/manifest.js";
import { pinnedBundleIn } from "../../install/read-command.js";
import { type Pin, readPin } from "../../pinned/pin.js";
import { shortPath } from "../../text/phrases.js";
import type { HookFile } from "./hook-files.js";
import { type ResidentEntry, residentEntryOf } from "./resident/resident-entry.js";

/** A hook as Codex lists it, with the further fields that `doctor` reads. */
export interface Listing extends ListedHook {
  handlerType?: string;
  timeoutSec?: number;
  /** These two are set for an `mcp_tool` handler. */
  server?: string;
  tool?: string;
  /** `NAME@MARKETPLACE`. */
  pluginId?: string | null;
}

/** One hook, as its file has it, as Codex lists it, or both. */
export interface ConfiguredHook {
  /** Where the user finds it. */
  place: string;
  /** The path of the file that configures it. */
  path: string;
  position: string;
  event: string;
  matcher: string | null;
  /** It is "" for a handler that is not a command. */
  command: string;
  handler: JsonObject;
  /** It is set if the handler calls one of our servers. */
  resident?: ResidentEntry;
  listing?: Listing;
  /** It is set if we built the hook. */
  record?: HookRecord;
  /** The full path of the source that we built it from. */
  source?: string;
  /** It is set if the entry runs a pinned copy. */
  pin?: Pin;
}

/** Joins the entries of the files with the hooks that Codex lists. */
export function configuredHooks(
  files: HookFile[],
  listings: Listing[],
  cwd: string,
): ConfiguredHook[] {
  const unmatched = new Map<string, Listing>();
  for (const listing of listings) {
    if (listing.command === PLACEHOLDER_COMMAND) continue;
    unmatched.set(`${realPathOf(listing.sourcePath)} ${positionOf(positionIn(listing))}`, listing);
  }

  const hooks: ConfiguredHook[] = [];
  const pinOf = pinReader(cwd);
  for (const { path, builtPath, entries, manifest } of files) {
    const realPath = realPathOf(path);
    const records = new Map(manifest?.hooks.map((record) => [record.command, record]));
    for (const entry of entries) {
      const hook = hookFromEntry(entry, path, cwd);
      const key = `${realPath} ${hook.position}`;
      const record = records.get(entry.identity);
      const source = record && recordedPath(builtPath, record.source);
      hooks.push({ ...hook, listing: unmatched.get(key), record, source, pin: pinOf(hook) });
      unmatched.delete(key);
    }
  }

  // The rest are in no file that we can read, such as managed hooks that come from a server.
  return [...hooks, ...[...unmatched.values()].map(hookFromListing)];
}

/** Gives the entries of one copy the same object, and reads that copy once. */
function pinReader(cwd: string): (hook: ConfiguredHook) => Pin | undefined {
  const pins = new Map<string, Pin | undefined>();
  return ({ command, resident }) => {
    const bundle = resident?.pinned ?? pinnedBundleIn(command);
    if (bundle === undefined) return undefined;
    if (!pins.has(bundle)) pins.set(bundle, readPin(bundle, cwd));
    return pins.get(bundle);
  };
}

/** The variables that Codex adds to a hook's environment. It adds some only for a plugin. */
export function variablesFromCodex({ path, listing }: ConfiguredHook): Record<string, string> {
  if (listing?.source !== "plugin") return {};
  const root = pluginRootOf(path);
  const data = join(codexHome(), "plugins/data", listing.pluginId?.replace("@", "-") ?? "");
  return {
    PLUGIN_ROOT: root,
    CLAUDE_PLUGIN_ROOT: root,
    PLUGIN_DATA: data,
    CLAUDE_PLUGIN_DATA: data,
  };
}

export function pluginRootOf(hooksPath: string): string {
  const folder = dirname(hooksPath);
  const manifest = findUpSync(pluginManifestIn, { cwd: folder });
  return manifest ? dirname(dirname(manifest)) : dirname(folder);
}

function hookFromEntry(entry: Entry, path: string, cwd: string): ConfiguredHook {
  const { event, group, command, handler } = entry;
  const position = positionOf(entry);
  const matcher = typeof group.matcher === "string" ? group.matcher : null;
  const place = `${shortPath(path, cwd)} ${position}`;
  return {
    place,
    path,
    position,
    event,
    matcher,
    command,
    handler,
    resident: residentEntryOf(handler),
  };
}

function hookFromListing(listing: Listing): ConfiguredHook {
  const position = positionIn(listing);
  return {
    place: listing.key,
    path: listing.sourcePath,
    position: positionOf(position),
    event: position.event,
    matcher: listing.matcher,
    command: listing.command ?? "",
    handler: { timeout: listing.timeoutSec },
    listing,
  };
}

/** Reads a listed hook's event and its place in its file, which ends its key. */
function positionIn({
  key,
  eventName,
}: ListedHook): Pick<Entry, "event" | "groupIndex" | "handlerIndex"> {
  const parts = key.split(":");
  return {
    event: eventName.charAt(0).toUpperCase() + eventName.slice(1),
    groupIndex: Number(parts.at(-2)),
    handlerIndex: Number(parts.at(-1)),
  };
}
