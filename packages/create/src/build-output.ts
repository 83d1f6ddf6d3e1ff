// What the scaffolder knows of the files that the compiler writes. It cannot import the compiler,
// which depends on it.

import { dirname, resolve } from "node:path";
import { manifestPathFor, realPathOf } from "@codex-kit/protocol/internal";
import { readData } from "./data-file.js";

/** The fields that we need of the manifest beside a hooks.json. */
interface BuildManifest {
  bundleFolder: string;
  hooks: { source: string; event: string; bundles: string[] }[];
}

export interface BuiltBundle {
  source: string;
  event: string;
  path: string;
}

/** The current bundle of each hook that was built into a hooks.json. All paths are absolute. */
export function builtBundles(hooksPath: string): BuiltBundle[] {
  const { bundleFolder = ".", hooks = [] } = readData<BuildManifest>(manifestPathFor(hooksPath));
  const folder = dirname(hooksPath);
  // The manifest names sources from its real folder, which differs if a link leads there.
  const realFolder = realPathOf(folder);
  return hooks.flatMap(({ source, event, bundles: [current] }) => {
    if (!current) return [];
    const path = resolve(folder, bundleFolder, current);
    return { source: resolve(realFolder, source), event, path };
  });
}
