import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import isPathInside from "is-path-inside";
import { type Diagnostic, diagnostic } from "../diagnostics/diagnostic.js";
import { digest, isFile, readIfFile, withSlashes } from "../files.js";
import { ignoredByGit } from "../git.js";
import { isSameMatcher } from "../install/hooks-document.js";
import { bundleFolderOf, type HookRecord, hashInputs, recordedPath } from "../install/manifest.js";
import { ANCHORS } from "../install/target.js";
import { shortPath } from "../terminal.js";
import { gitOutput, shellWord } from "./ask-git.js";
import type { ConfiguredHook } from "./configured-hooks.js";
import type { Surroundings } from "./expansions.js";
import type { HookFile } from "./hook-files.js";
import { residentEntryOf } from "./resident/resident-entry.js";

/** The argument by which a hashed, fail-closed entry names its bundle to git. */
const BLOB_ID = /' ([0-9a-f]{40,64}) "/;

/** Compares the manifest's hashes with the disk. No source is evaluated. */
export function checkBundles(file: HookFile, cwd: string, isPlugin: boolean): Diagnostic[] {
  const { path, entries, manifest } = file;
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
    findings.push(diagnostic("stale-bundle", shortPath(sourceOf(path, record), cwd), { reason }));
  }

  const ignored = ignoredByGit([path, ...bundles], dirname(path));
  if (ignored.includes(path)) return findings;
  const ofIgnored = ignored.map((bundle) =>
    diagnostic("ignored-bundle", shortPath(bundle, cwd), {}),
  );
  return [...findings, ...ofIgnored];
}

/** The full path of the source that one of our hooks was built from. */
export function sourceOf(hooksPath: string, record: HookRecord): string {
  return recordedPath(hooksPath, record.source);
}

/** Says why one of our bundles is missing, and gives the command that brings it back. */
export function explainMissingBundle(
  bundle: string,
  hook: ConfiguredHook,
  { cwd, checkout }: Surroundings,
): { cause: string; fix: string } | undefined {
  if (!hook.record || !bundle.endsWith(".mjs")) return undefined;
  if (!checkout || !isPathInside(bundle, checkout.root)) {
    return { cause: "It is a bundle that codex-kit built.", fix: "Run `codex-kit build`." };
  }

  const { root, mainRoot = root } = checkout;
  const inCheckout = relative(root, bundle);
  if (gitOutput(["cat-file", "-e", `HEAD:${withSlashes(inCheckout)}`], root) !== undefined) {
    return {
      cause: "This branch has the bundle, but it was deleted from the checkout.",
      fix: `Run \`git checkout HEAD -- ${shellWord(relative(cwd, bundle))}\`.`,
    };
  }
  if (mainRoot !== root && existsSync(join(mainRoot, inCheckout))) {
    return {
      cause:
        "Codex loads the main checkout's hooks, and this worktree's branch lacks their bundles.",
      fix: `Run \`codex-kit build --worktrees\` in ${mainRoot}.`,
    };
  }
  return {
    cause: "This branch has the hook's entry, but its bundle was not committed or built.",
    fix: "Run `codex-kit build`.",
  };
}

/** Whether the hook's command falls back on a copy of its bundle in git, and git has that copy. */
export function runsFromGit({ record, command, path }: ConfiguredHook, cwd: string): boolean {
  const blobId = record && BLOB_ID.exec(command)?.[1];
  if (!blobId || process.platform === "win32") return false;
  // A project's hook finds the repository from where Codex starts, and any other from its own file.
  const folder = command.includes(ANCHORS.checkout) ? cwd : dirname(path);
  return gitOutput(["cat-file", "-e", blobId], folder) !== undefined;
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
  if (!isFile(sourceOf(hooksPath, record))) return "This source is gone, but its hook still runs";
  const inputsHash = hashInputs(hooksPath, record.inputs);
  if (inputsHash === record.inputsHash) return undefined;
  return "It, or a file that it imports, changed since the build";
}
