import { join } from "node:path";
import { hasForeignMap, isForeignFile, isOurBundle, sourceMapComment } from "../compile/banner.js";
import type { CompiledHook } from "../compile/compiled-hook.js";
import { bundleStem } from "../compile/sources.js";
import { UserError } from "../errors.js";
import { digest } from "../files.js";
import { canBeResident, type ResidentBundle, residentHandlerFor } from "../resident/entry.js";
import { residentIdentity, serverNameFor } from "../resident/server-name.js";
import type { PinnedScript } from "./entry-command.js";
import type { WantedEntry } from "./entry-finder.js";
import { handlerFor, pinnedScriptOf } from "./handler.js";
import { type HookRecord, hashInputs, pathToRecord } from "./manifest.js";
import type { Target } from "./target.js";
import { differsFromDisk, type Write } from "./write.js";

const HASH_LENGTH = 8;

export interface NamingOptions {
  stableNames?: boolean;
  executable?: string;
  /** The code of the server. It is given when the hooks are to be resident. */
  serverCode?: string;
}

/** A compiled hook with its name, its files, its entry in hooks.json and its manifest record. */
export interface BuiltHook {
  hook: CompiledHook;
  record: HookRecord;
  wanted: WantedEntry;
  pinned?: PinnedScript;
  bundle: Write;
  map?: Write;
  bytes: number;
  /** Whether another bundle, or none, was the current one for this source. */
  hasNewName: boolean;
}

export function describeHook(
  hook: CompiledHook,
  target: Target,
  options: NamingOptions,
  previous: HookRecord | undefined,
): BuiltHook {
  const stem = bundleStem(hook.source, hook.part);
  // Codex checks a plugin's files itself, so there the flag alone decides.
  const isStable = options.stableNames || (hook.mustStayOn && target.mode !== "plugin");
  const name = isStable ? `${stem}.mjs` : `${stem}.${hashOf(hook)}.mjs`;
  const { bundle, map } = filesOf(hook, target.bundleFolder, name);
  const text = bundle.text();
  const pinned = pinnedScriptOf(hook, target);
  // An entry with a stable name must keep its text, so it cannot name its bundle's content.
  const reviewedText = isStable ? undefined : text;
  const code = { name, reviewedText, pinned: pinned?.first };
  const { handler, identity } = entryFor(hook, code, target, options);

  const inputs = hook.inputs.map((input) => pathToRecord(target.hooksPath, input));
  const matcher = hook.settings.matcher ?? undefined;
  const record: HookRecord = {
    source: pathToRecord(target.hooksPath, hook.source),
    guard: hook.guard && true,
    part: hook.part,
    event: hook.event,
    matcher: matcher ?? "*",
    command: identity,
    inputs,
    inputsHash: hashInputs(target.hooksPath, inputs),
    bundleHash: digest(text),
    bundles: [...new Set([name, ...(previous?.bundles ?? [])])],
  };
  return {
    hook,
    record,
    wanted: { stem, event: hook.event, matcher, handler, identity, previous },
    pinned,
    bundle,
    map,
    bytes: Buffer.byteLength(text),
    hasNewName: previous?.bundles[0] !== name,
  };
}

function entryFor(
  hook: CompiledHook,
  code: Omit<ResidentBundle, "server">,
  target: Target,
  { executable = "node", serverCode }: NamingOptions,
): Pick<WantedEntry, "handler" | "identity"> {
  if (serverCode && canBeResident(hook)) {
    const server = serverNameFor(target);
    const handler = residentHandlerFor(hook, { ...code, server });
    return { handler, identity: residentIdentity(server, code.name) };
  }
  const handler = handlerFor(hook, code.name, target, executable);
  return { handler, identity: handler.command };
}

function hashOf(hook: CompiledHook): string {
  return digest(hook.code).slice(0, HASH_LENGTH);
}

function filesOf(hook: CompiledHook, folder: string, name: string): { bundle: Write; map?: Write } {
  const path = join(folder, name);
  if (hook.map === undefined) return { bundle: { path, text: () => hook.code } };
  return {
    bundle: { path, text: () => hook.code + sourceMapComment(name) },
    map: { path: `${path}.map`, text: () => hook.map as string },
  };
}

/** The hook's files that have to be written. It throws if a file of someone else's is in the way. */
export function pendingWrites({ bundle, map, hasNewName, wanted, record }: BuiltHook): Write[] {
  const writes: Write[] = [];
  // An older bundle that becomes current again is written again, since pruning goes by that time.
  const isCurrentAgain = hasNewName && wanted.previous !== undefined;
  if (isCurrentAgain || differsFromDisk(bundle)) {
    const isRecorded = wanted.previous?.bundles.includes(record.bundles[0] as string);
    if (isForeignFile(bundle.path, isRecorded)) throw inTheWayError(bundle.path, "a bundle");
    writes.push(bundle);
  }
  if (map && differsFromDisk(map)) {
    if (hasForeignMap(bundle.path)) throw inTheWayError(map.path, "a source map");
    writes.unshift(map);
  }
  return writes;
}

/** The map that an earlier build left beside a bundle that now has none. */
export function obsoleteMap({ bundle, map }: BuiltHook): string[] {
  if (map || !isOurBundle(bundle.path) || hasForeignMap(bundle.path)) return [];
  return [`${bundle.path}.map`];
}

function inTheWayError(path: string, kind: string): UserError {
  return new UserError(
    `${path} exists and is not ${kind} of ours. Move it, or rename the hook's source.`,
  );
}
