import { basename, dirname, join } from "node:path";
import { ignoredByGit } from "@codex-kit/protocol/internal";
import { type Diagnostic, diagnostic } from "../../diagnostics/diagnostic.js";
import { digest, isFile, readIfFile } from "../../files.js";
import { isSameMatcher } from "../../install/hooks-document.js";
import {
  bundleFolderOf,
  type HookRecord,
  hashInputs,
  recordedPath,
} from "../../install/manifest.js";
import { shortPath } from "../../text/phrases.js";
import type { HookFile } from "./hook-files.js";
import { residentEntryOf } from "./resident/resident-entry.js";

/** Compares the manifest's hashes with the disk. No source is evaluated. */
export function checkBundles(file: HookFile, cwd: string, isPlugin: boolean): Diagnostic[] {
  const { builtPath: path, entries, manifest } = file;
  if (!manifest) return [];
  const handlers = new Map(entries.map(({ identity, handler }) => [identity, handler]));
  const findings: Diagnostic[] = [];
  const bundles: string[] = [];

  for (const record of manifest.hooks) {
    const bundle = join(bundleFolderOf(path, manifest), basename(record.bundles[0] ?? ""));
    bundles.push(bundle);
    const handler = handlers.get(record.command);
    // An entry that names its bundle's digest is checked against that, with the hook.
    const namesDigest = handler && residentEntryOf(handler)?.sha256 !== undefined;
    let reason = namesDigest ? undefined : bundleFault(bundle, record);
    if (entries.length > 0 && !handler) {
      reason = `${basename(path)} lacks the entry that was built from it`;
    }
    reason ??= matcherFault(file, record);
    // An installed plugin is a copy, without its sources.
    if (!isPlugin) reason ??= sourceFault(path, record);
    if (!reason) continue;
    findings.push(
      diagnostic("stale-bundle", shortPath(recordedPath(path, record.source), cwd), { reason }),
    );
  }

  const ignored = ignoredByGit([path, ...bundles], dirname(path));
  if (ignored.includes(path)) return findings;
  const ofIgnored = ignored.map((bundle) =>
    diagnostic("ignored-bundle", shortPath(bundle, cwd), {}),
  );
  return [...findings, ...ofIgnored];
}

function bundleFault(bundle: string, record: HookRecord): string | undefined {
  const code = readIfFile(bundle);
  // A bundle that is missing is reported with the command that needs it.
  if (code === undefined || digest(code) === record.bundleHash) return undefined;
  return "Its bundle is not the one that was built from it";
}

function matcherFault({ path, entries }: HookFile, record: HookRecord): string | undefined {
  if (record.matcher === undefined) return undefined;
  const copies = entries.filter(({ identity }) => identity === record.command);
  const isIntact = copies.some(({ group }) => isSameMatcher(group.matcher, record.matcher));
  if (isIntact || copies.length === 0) return undefined;
  return `Its matcher in ${basename(path)} is not the one that was built from it`;
}

function sourceFault(hooksPath: string, record: HookRecord): string | undefined {
  if (!isFile(recordedPath(hooksPath, record.source)))
    return "This source is gone, but its hook still runs";
  const inputsHash = hashInputs(hooksPath, record.inputs);
  if (inputsHash === record.inputsHash) return undefined;
  return "It, or a file that it imports, changed since the build";
}
