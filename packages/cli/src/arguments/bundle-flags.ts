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
  const pairs = [given].flat().map((pair) => {
    const [, extension, name] = /^\.?([^=]+)=(\w+)$/.exec(pair) ?? [];
    const loader = LOADERS.find((known) => known === name?.toLowerCase());
    if (!loader)
      throw new Error(
        `--loader takes .EXT=TYPE, where TYPE is one of ${LOADERS.join(", ")}; got "${pair}".`,
      );
    return [`.${extension}`, loader];
  });
  return Object.fromEntries(pairs);
}

/** What `build` and `run` share. */
export const BUNDLE_FLAGS = {
  executable: { ...textFlag("What runs a bundle; it may carry arguments"), default: "node" },
  loader: {
    type: "string",
    requiresArg: true,
    coerce: parseLoaders,
    describe: "How to import a file type, as .EXT=TYPE; repeatable",
  },
} as const satisfies Record<string, Options>;
