import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isForeignFile, isOurBundle } from "../compile/banner.js";
import type { CompiledHook } from "../compile/compile.js";
import { bundleStem } from "../compile/sources.js";
import { UserError } from "../errors.js";
import { digest, isFile, plainText, portablePath, readIfFile } from "../files.js";
import { formatJson } from "../json-file.js";
import { handlerFor } from "./handler.js";
import {
  type Entry,
  entriesOf,
  type HooksDocument,
  needingReview,
  readHooksFile,
} from "./hooks-document.js";
import {
  type HookRecord,
  hashInputs,
  manifestPathFor,
  newManifest,
  readManifest,
} from "./manifest.js";
import { merge, type Wanted } from "./merge.js";
import { prunable, trimHistory } from "./prune.js";
import type { Target } from "./target.js";

export interface Write {
  path: string;
  text: string;
}

/** What should change about a hooks.json. */
export interface Request {
  target: Target;
  hooks: CompiledHook[];
  /** Whether to take out a hook that we built before and that is not among `hooks`. */
  shouldRemove(source: string): boolean;
  stableNames?: boolean;
  executable?: string;
  /** Deletes removed hooks' bundles now, though a running Codex may still call them. */
  purge?: boolean;
}

export interface Plan {
  /** Each step is whole before the next begins, so that a build cut off anywhere leaves a working set. */
  steps: Write[][];
  deletions: string[];
  built: { hook: CompiledHook; record: HookRecord; bundle: Write }[];
  removed: HookRecord[];
  /** All our hooks afterwards. */
  records: HookRecord[];
  document: HooksDocument;
  toReview: Entry[];
}

export function hasChanges({ steps, deletions }: Plan): boolean {
  return steps.flat().length + deletions.length > 0;
}

/** Reads the disk, and changes nothing. */
export function makePlan(request: Request): Plan {
  const { target, hooks } = request;
  const { hooksPath, bundleFolder } = target;
  const folder = dirname(hooksPath);
  const file = readHooksFile(hooksPath);
  const before = readManifest(hooksPath);
  const earlier = new Map(
    [...(before?.retired ?? []), ...(before?.hooks ?? [])].map((record) => [record.source, record]),
  );

  const built = hooks.map((hook) =>
    describe(hook, request, earlier.get(portablePath(folder, hook.source))),
  );
  const builtSources = new Set(built.map(({ record }) => record.source));
  const notBuilt = (records: HookRecord[] = []): HookRecord[] =>
    records.filter(({ source }) => !builtSources.has(source));
  const removed = notBuilt(before?.hooks).filter(({ source }) =>
    request.shouldRemove(resolve(folder, source)),
  );
  const kept = notBuilt(before?.hooks).filter((record) => !removed.includes(record));
  const live = [...kept, ...built.map(({ record }) => record)].sort((a, b) =>
    a.source < b.source ? -1 : 1,
  );
  refuseSharedNames(live, folder);

  // A hook retired earlier is still in hooks.json only if that build was cut off. Its command may also be reused.
  const liveCommands = new Set(live.map(({ command }) => command));
  const retired = [...removed, ...notBuilt(before?.retired)].filter(
    ({ command }) => !liveCommands.has(command),
  );
  const document = merge(
    file.document,
    target,
    built.map(({ wanted }) => wanted),
    retired,
  );
  const history = trimHistory(live, request.purge ? [] : retired, document);
  const manifest = newManifest(
    bundleFolder === folder ? "." : "bin",
    history.live,
    history.retired,
  );

  const bundles = built
    .flatMap(({ bundle, map }) => [map ?? [], bundle].flat())
    .filter(differsFromDisk);
  for (const { path } of bundles) refuseForeignFile(path);
  const manifestWrite = {
    path: manifestPathFor(hooksPath),
    text: `${JSON.stringify(manifest, null, 2)}\n`,
  };
  const isCurrent =
    !file.hasByteOrderMark && JSON.stringify(document) === JSON.stringify(file.document);
  const steps = [
    [...bundles, ...missingPluginManifest(target)],
    JSON.stringify(before) === JSON.stringify(manifest) ? [] : [manifestWrite],
    isCurrent ? [] : [{ path: hooksPath, text: formatJson(document, file) }],
  ];
  const unwantedMaps = built.flatMap(({ bundle, map }) =>
    !map && isOurBundle(bundle.path) ? `${bundle.path}.map` : [],
  );
  const deletions = [
    ...(before ? prunable(hooksPath, before, manifest, document) : []),
    ...unwantedMaps,
  ].filter(isFile);
  // Newer Codex hashes all of a plugin's files.
  const changesPlugin = target.mode === "plugin" && steps.flat().length > 0;
  const toReview = changesPlugin ? entriesOf(document) : needingReview(file.document, document);
  return { steps, deletions, built, removed, records: history.live, document, toReview };
}

function describe(
  hook: CompiledHook,
  { target, stableNames, executable = "node" }: Request,
  previous: HookRecord | undefined,
): Plan["built"][number] & { map?: Write; wanted: Wanted } {
  const folder = dirname(target.hooksPath);
  const stem = bundleStem(hook.source);
  const name = stableNames ? `${stem}.mjs` : `${stem}.${digest(hook.code).slice(0, 8)}.mjs`;
  const path = join(target.bundleFolder, name);
  const text =
    hook.code + (hook.map ? `//# sourceMappingURL=${encodeURIComponent(name)}.map\n` : "");
  const handler = handlerFor(hook, name, target, executable);
  const inputs = hook.inputs.map((input) => portablePath(folder, input));
  const record: HookRecord = {
    source: portablePath(folder, hook.source),
    event: hook.event,
    command: handler.command,
    inputs,
    inputsHash: hashInputs(target.hooksPath, inputs),
    bundleHash: digest(text),
    bundles: [...new Set([name, ...(previous?.bundles ?? [])])],
  };
  const wanted = {
    stem,
    event: hook.event,
    matcher: hook.settings.matcher ?? undefined,
    handler,
    previous,
  };
  return {
    hook,
    record,
    wanted,
    bundle: { path, text },
    ...(hook.map && { map: { path: `${path}.map`, text: hook.map } }),
  };
}

function differsFromDisk({ path, text }: Write): boolean {
  return plainText(readIfFile(path) ?? "") !== plainText(text);
}

function refuseSharedNames(records: HookRecord[], folder: string): void {
  const owners = new Map<string, string>();
  for (const { source } of records) {
    // Some file systems ignore letter case.
    const name = bundleStem(source).toLowerCase();
    const other = owners.get(name);
    if (other) {
      const both = `${resolve(folder, other)} and ${resolve(folder, source)}`;
      throw new UserError(`${both} would both be built as ${name}.mjs. Rename one of them.`);
    }
    owners.set(name, source);
  }
}

function refuseForeignFile(path: string): void {
  if (!path.endsWith(".mjs") || !isForeignFile(path)) return;
  throw new UserError(
    `${path} exists and is not a bundle of ours. Move it, or rename the hook's source.`,
  );
}

function missingPluginManifest({ mode, anchor, hooksPath }: Target): Write[] {
  if (mode !== "plugin" || !anchor) return [];
  const path = join(anchor.folder, ".codex-plugin/plugin.json");
  const name =
    basename(anchor.folder)
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-") ?? "hooks";
  const hooks = portablePath(anchor.folder, hooksPath);
  const plugin = {
    name,
    version: "0.1.0",
    ...(hooks !== "hooks/hooks.json" && { hooks: `./${hooks}` }),
  };
  return existsSync(path) ? [] : [{ path, text: `${JSON.stringify(plugin, null, 2)}\n` }];
}
