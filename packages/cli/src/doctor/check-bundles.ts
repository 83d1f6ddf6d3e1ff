import { basename, dirname, join, resolve } from "node:path";
import { type Diagnostic, diagnostic } from "../diagnostics/diagnostic.js";
import { digest, isFile, readIfFile } from "../files.js";
import { ignoredByGit } from "../git.js";
import {
  bundleFolderOf,
  type HookRecord,
  hashInputs,
  manifestPathFor,
  readManifest,
} from "../install/manifest.js";
import { JsonFileError } from "../json-file.js";
import { shortPath } from "../terminal.js";
import type { HookFile } from "./hook-files.js";

/** Compares the manifest's hashes with the disk. No source is evaluated. */
export function checkBundles(
  { path, entries }: HookFile,
  cwd: string,
  isInstalledPlugin: boolean,
): Diagnostic[] {
  let manifest: ReturnType<typeof readManifest>;
  try {
    manifest = path.endsWith(".json") ? readManifest(path) : undefined;
  } catch (error) {
    if (!(error instanceof JsonFileError)) throw error;
    return [
      diagnostic("manifest-unreadable", shortPath(manifestPathFor(path), cwd), {
        text: `Here, ${error.fault}.`,
      }),
    ];
  }
  if (!manifest) return [];
  const folder = bundleFolderOf(path, manifest);
  const bundleOf = ({ bundles }: HookRecord): string => join(folder, basename(bundles[0] ?? ""));
  const commands = new Set(entries.map(({ command }) => command));

  function staleness(record: HookRecord): string | undefined {
    if (entries.length > 0 && !commands.has(record.command))
      return `${basename(path)} lacks the entry that was built from it`;
    const bundle = readIfFile(bundleOf(record));
    if (bundle !== undefined && digest(bundle) !== record.bundleHash)
      return "Its bundle is not the one that was built from it";
    // An installed plugin is a copy, without its sources.
    if (isInstalledPlugin) return undefined;
    if (!isFile(resolve(dirname(path), record.source)))
      return "This source is gone, but its hook still runs";
    return hashInputs(path, record.inputs) === record.inputsHash
      ? undefined
      : "It, or a file that it imports, changed since the build";
  }

  const stale = manifest.hooks.flatMap((record) => {
    const reason = staleness(record);
    return reason
      ? diagnostic("stale-bundle", shortPath(resolve(dirname(path), record.source), cwd), {
          reason,
        })
      : [];
  });
  const ignored = ignoredByGit([path, ...manifest.hooks.map(bundleOf)], dirname(path));
  return [
    ...stale,
    ...(ignored.includes(path) ? [] : ignored).map((bundle) =>
      diagnostic("ignored-bundle", shortPath(bundle, cwd), {}),
    ),
  ];
}
