import { basename, join, resolve } from "node:path";
import {
  isRecord,
  type JsonObject,
  newPluginManifest,
  PLUGIN_MANIFEST_PATHS,
  pluginHookFiles,
  pluginManifestIn,
  pluginNameFor,
} from "@codex-kit/protocol/internal";
import { type Diagnostic, diagnostic } from "../diagnostics/diagnostic.js";
import { portablePath } from "../files.js";
import { JsonFileError } from "../json/errors.js";
import { formatJson, readJsonFile } from "../json/file.js";
import { textWrite, type Write } from "./write.js";

/** Warns if the plugin's manifest leads Codex to some other file than the one that is built. */
export function checkPluginManifest(root: string, hooksPath: string): Diagnostic[] {
  const manifestPath = pluginManifestIn(root);
  if (!manifestPath) return [];

  let manifest: unknown;
  try {
    manifest = readJsonFile(manifestPath).value;
  } catch (error) {
    if (!(error instanceof JsonFileError)) throw error;
    return [diagnostic("plugin-manifest-unreadable", error.place, { fault: error.fault })];
  }

  const files = pluginHookFiles(manifest);
  if (files.some((file) => resolve(root, file) === hooksPath)) return [];
  const facts = {
    loaded: files.join(", ") || "the manifest itself",
    output: portablePath(root, hooksPath),
  };
  return [diagnostic("plugin-loads-other-file", manifestPath, facts)];
}

/** The plugin's manifest. It is empty if there is none, or if it cannot be read. */
export function pluginManifestAt(root: string): JsonObject {
  const path = pluginManifestIn(root);
  try {
    const manifest = path && readJsonFile(path).value;
    return isRecord(manifest) ? manifest : {};
  } catch (error) {
    // `checkPluginManifest` warns about such a file.
    if (error instanceof JsonFileError) return {};
    throw error;
  }
}

/** The name that the plugin has, or that its new manifest will give it. */
export function pluginNameAt(root: string): string {
  const { name } = pluginManifestAt(root);
  return typeof name === "string" ? name : (pluginNameFor(basename(root)) ?? "hooks");
}

/** A new manifest, unless the plugin has one of either kind. A second would hide the first. */
export function missingPluginManifest(root: string, hooksPath: string): Write[] {
  if (pluginManifestIn(root)) return [];
  const path = join(root, PLUGIN_MANIFEST_PATHS[0]);
  const manifest = newPluginManifest(pluginNameAt(root), portablePath(root, hooksPath));
  return [textWrite(path, formatJson(manifest, path))];
}
