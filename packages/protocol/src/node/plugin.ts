import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { isRecord } from "../support/is-record.js";

/**
 * Where a plugin's manifest can lie, from the plugin's root. Codex reads the first one that exists.
 * @internal
 */
export const PLUGIN_MANIFEST_PATHS = [
  ".codex-plugin/plugin.json",
  ".claude-plugin/plugin.json",
] as const;

/**
 * The hooks.json that Codex loads from a plugin whose manifest names no other.
 * @internal
 */
export const DEFAULT_PLUGIN_HOOKS = "hooks/hooks.json";

/**
 * The path of the manifest that Codex would read in this folder, if the folder has one.
 * @internal
 */
export function pluginManifestIn(folder: string): string | undefined {
  const candidates = PLUGIN_MANIFEST_PATHS.map((path) => join(folder, path));
  return candidates.find((path) => existsSync(path));
}

/**
 * Whether a plugin starts in this folder. Codex's own manifest folder is enough, even when it is
 * still empty. The other kind of folder may hold only a marketplace, so it needs its manifest.
 * @internal
 */
export function isPluginRoot(folder: string): boolean {
  const manifestFolder = join(folder, dirname(PLUGIN_MANIFEST_PATHS[0]));
  return existsSync(manifestFolder) || pluginManifestIn(folder) !== undefined;
}

/**
 * The files, from the plugin's root, whose hooks Codex loads under this parsed manifest. There are
 * none if the manifest holds its hooks itself.
 * @internal
 */
export function pluginHookFiles(manifest: unknown): string[] {
  const hasField = isRecord(manifest) && "hooks" in manifest;
  if (!hasField || manifest.hooks === null) return [DEFAULT_PLUGIN_HOOKS];
  return [manifest.hooks].flat().filter((file) => typeof file === "string");
}

/**
 * Makes a name that Codex accepts for a plugin, and npm for a package, from a folder's name.
 * @internal
 */
export function pluginNameFor(folderName: string): string | undefined {
  const words = folderName.toLowerCase().match(/[a-z\d]+/g);
  return words?.join("-");
}

/**
 * The manifest of a new plugin. `hooksPath` is relative to the plugin's root.
 * @internal
 */
export function newPluginManifest(name: string, hooksPath: string = DEFAULT_PLUGIN_HOOKS): object {
  const manifest = { name, version: "0.1.0" };
  if (hooksPath === DEFAULT_PLUGIN_HOOKS) return manifest;
  return { ...manifest, hooks: `./${hooksPath}` };
}
