// Finds what `build` with no flags repeats.

import { dirname, join, relative, resolve } from "node:path";
import {
  ancestors,
  codexHome,
  gitRootOf,
  isInside,
  MANIFEST_SUFFIX,
  manifestPathFor,
  realPathOf,
} from "@codex-kit/protocol/internal";
import { glob } from "tinyglobby";
import { bundleStem, rebasePattern } from "../compile/sources.js";
import { UserError } from "../errors.js";
import { findUp, isFile } from "../files.js";
import { table } from "../text/layout.js";
import { shortPath } from "../text/phrases.js";
import { type BuildSettings, bundleFolderOf, type Manifest, recordedPath } from "./manifest.js";
import { executableIn, withoutFallback } from "./read-command.js";
import { readStoredManifest } from "./stored-state.js";
import { ANCHORS, isUserFolder } from "./target.js";

/** How many folders deep a project is searched for output that is not in a `.codex/` above. */
const SEARCH_DEPTH = 5;

/**
 * The nearest `.codex/hooks.json` that we built into, from this folder upwards. Above the folder
 * itself, it is never the user's own, nor one outside the checkout.
 */
export function nearestProjectOutput(cwd: string): string | undefined {
  const checkoutRoot = gitRootOf(cwd);
  for (const folder of ancestors(cwd)) {
    const hooksPath = join(folder, ".codex/hooks.json");
    const isUsers = folder !== cwd && isUserFolder(dirname(hooksPath));
    if (!isUsers && isFile(manifestPathFor(hooksPath))) return hooksPath;
    if (folder === checkoutRoot) break;
  }
  return undefined;
}

/** The hooks.json that this project builds into, which may be a plugin's or the user's own. */
export async function findLastOutput(cwd: string): Promise<string | undefined> {
  const nearest = nearestProjectOutput(cwd);
  if (nearest) return nearest;

  const project = findUp(cwd, "package.json") ?? gitRootOf(cwd) ?? cwd;
  const manifests = await glob(`**/*${MANIFEST_SUFFIX}`, {
    cwd: project,
    dot: true,
    deep: SEARCH_DEPTH,
    ignore: ["**/node_modules", "**/.git"],
    followSymbolicLinks: false,
  });
  const inProject = manifests.map((path) =>
    resolve(project, path.replace(MANIFEST_SUFFIX, ".json")),
  );
  const usersOwn = join(codexHome(), "hooks.json");
  const candidates = new Set([...inProject.sort(), usersOwn]);
  const outputs = [...candidates].filter((hooksPath) => hasSourceIn(project, hooksPath));
  if (outputs.length === 1) return outputs[0];
  // A source that lies in the Codex home belongs to no project, so it is built from anywhere.
  if (outputs.length === 0) return hasSourceIn(codexHome(), usersOwn) ? usersOwn : undefined;

  const listing = table(outputs.map((path) => [shortPath(path, cwd)]));
  const question = "This project builds into several files. Choose one with -o:";
  throw new UserError([question, ...listing].join("\n"));
}

function hasSourceIn(project: string, hooksPath: string): boolean {
  const { manifest } = readStoredManifest(hooksPath);
  const records = [...(manifest?.hooks ?? []), ...(manifest?.retired ?? [])];
  return records.some(({ source }) => isInside(recordedPath(hooksPath, source), project));
}

/** The settings as the manifest holds them, with patterns that start from its folder. */
export function settingsToRecord(
  settings: BuildSettings,
  cwd: string,
  hooksPath: string,
): BuildSettings {
  const { executable, loaders, sourcemap, pluginRoot, stableNames, pinned, worktrees, resident } =
    settings;
  const folder = realPathOf(dirname(hooksPath));
  const input = settings.input.map((pattern) => rebasePattern(pattern, cwd, folder));
  return {
    input,
    executable,
    loaders,
    sourcemap,
    pluginRoot,
    stableNames,
    pinned,
    worktrees,
    resident,
  };
}

/** The settings of the last build into this file, with patterns that start from `cwd`. */
export function lastSettings(hooksPath: string, cwd: string): BuildSettings | undefined {
  const { manifest } = readStoredManifest(hooksPath);
  if (!manifest) return undefined;
  if (!manifest.lastBuild) return inferSettings(manifest, hooksPath, cwd);

  const folder = realPathOf(dirname(hooksPath));
  const input = manifest.lastBuild.input.map((pattern) => rebasePattern(pattern, folder, cwd));
  return { ...manifest.lastBuild, input };
}

/** The first release recorded no flags. All but the globs and the loaders show in its records. */
function inferSettings(
  manifest: Manifest,
  hooksPath: string,
  cwd: string,
): BuildSettings | undefined {
  const [first] = manifest.hooks;
  if (!first) return undefined;

  const [bundle = ""] = first.bundles;
  const bundlePath = join(bundleFolderOf(hooksPath, manifest), bundle);
  const command = withoutFallback(first.command);
  return {
    input: manifest.hooks.map(({ source }) => relative(cwd, recordedPath(hooksPath, source))),
    executable: executableIn(first.command),
    loaders: {},
    sourcemap: !isFile(bundlePath) || isFile(`${bundlePath}.map`),
    pluginRoot: command.includes(ANCHORS.plugin) || undefined,
    stableNames: bundle === `${bundleStem(first.source)}.mjs`,
    worktrees: command.includes(ANCHORS.mainCheckout) || undefined,
  };
}
