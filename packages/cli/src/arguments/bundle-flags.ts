import type { Loader } from "esbuild";
import type { Options } from "yargs";
import { textFlag } from "./flags.js";

const LOADERS: Loader[] = [
  "base64",
  "binary",
  "dataurl",
  "empty",
  "js",
  "json",
  "jsx",
  "text",
  "ts",
  "tsx",
];

function parseLoaders(given: string[] | string): Record<string, Loader> {
  const loaders: Record<string, Loader> = {};
  for (const pair of [given].flat()) {
    const [, extension, name] = /^\.?([^=]+)=(\w+)$/.exec(pair) ?? [];
    const loader = LOADERS.find((known) => known === name?.toLowerCase());
    if (!loader) {
      const types = LOADERS.join(", ");
      throw new Error(`--loader takes .EXT=TYPE, where TYPE is one of ${types}; got "${pair}".`);
    }
    loaders[`.${extension}`] = loader;
  }
  return loaders;
}

/** The flags that `build` and `run` share. */
export const BUNDLE_FLAGS = {
  executable: { ...textFlag("What runs a bundle; it may carry arguments"), default: "node" },
  loader: {
    type: "string",
    requiresArg: true,
    coerce: parseLoaders,
    describe: "How to import a file type, as .EXT=TYPE; repeatable",
  },
} as const satisfies Record<string, Options>;
