// What the scaffolder knows of the files that the compiler writes. It cannot import the compiler,
// which depends on it.

import { dirname, resolve } from "node:path";
import { manifestPathFor, realPathOf } from "@codex-kit/protocol/internal";
import { readData } from "./data-file.js";

/** The fields that we need of the manifest beside a hooks.json. */
interface BuildManifest {
  bundleFolder: string;
  hooks: { source: string; bundles: string[] }[];
}

/** The current bundle of each source that was built into a hooks.json. All paths are absolute. */
export function bundlesBySource(hooksPath: string): Map<string, string> {
  const { bundleFolder = ".", hooks = [] } = readData<BuildManifest>(manifestPathFor(hooksPath));
  const folder = dirname(hooksPath);
  // The manifest names sources from its real folder, which differs if a link leads there.
  const realFolder = realPathOf(folder);
  const bundles = new Map<string, string>();
  for (const hook of hooks) {
    const [current] = hook.bundles;
    if (!current) continue;
    bundles.set(resolve(realFolder, hook.source), resolve(folder, bundleFolder, current));
  }
  return bundles;
}
