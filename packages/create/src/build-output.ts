// What the scaffolder knows of the files that the compiler writes. It cannot import the compiler,
// which depends on it.
import { dirname, resolve } from "node:path";
import { readData } from "./data-file.js";

/** The fields that we need of the manifest beside a hooks.json. Its paths are relative to it. */
interface BuildManifest {
  bundleFolder: string;
  hooks: { source: string; bundles: string[] }[];
}

export function manifestPathFor(hooksPath: string): string {
  return `${hooksPath.replace(/\.json$/i, "")}.codex-kit.json`;
}

/** The current bundle of each source that was built into a hooks.json. All paths are absolute. */
export function bundlesBySource(hooksPath: string): Map<string, string> {
  const { bundleFolder = ".", hooks = [] } = readData<BuildManifest>(manifestPathFor(hooksPath));
  const folder = dirname(hooksPath);
  const bundles = new Map<string, string>();
  for (const {
    source,
    bundles: [current],
  } of hooks) {
    if (current) bundles.set(resolve(folder, source), resolve(folder, bundleFolder, current));
  }
  return bundles;
}
