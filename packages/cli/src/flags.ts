import type { Loader } from "esbuild";
import type { Options } from "yargs";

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

/** A flag with one value. Given twice, as when a script's flags are added to, the last counts. */
export function textFlag(describe: string): {
  type: "string";
  describe: string;
  requiresArg: true;
  coerce(given: string | string[]): string;
} {
  const coerce = (given: string | string[]): string => {
    const value = [given].flat().at(-1);
    if (typeof value !== "string" || value.trim() === "")
      throw new Error(`This flag needs a value: ${describe}`);
    return value;
  };
  return { type: "string", describe, requiresArg: true, coerce };
}

export function switchFlag(describe: string): { type: "boolean"; describe: string } {
  return { type: "boolean", describe };
}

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

/** What `doctor` and `trust` share. */
export const CODEX_FLAGS = {
  codex: textFlag("The Codex binary (default: codex on PATH)"),
  folder: { ...textFlag("Where Codex is started (default: here)"), alias: "C" },
} as const satisfies Record<string, Options>;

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

export const BUILD_FLAGS = {
  input: {
    alias: "i",
    type: "string",
    array: true,
    requiresArg: true,
    describe: "Globs of the hooks' sources",
  },
  output: { ...textFlag("The hooks.json to merge into"), alias: "o" },
  ...BUNDLE_FLAGS,
  "plugin-root": switchFlag("Build a plugin: commands start from ${PLUGIN_ROOT}"),
  "stable-names": switchFlag(
    "No hash in file names, so changed code needs no review (default in a plugin)",
  ),
  sourcemap: { ...switchFlag("Write a source map beside each bundle"), default: true },
  worktrees: switchFlag("Commands that also work from linked git worktrees"),
  check: switchFlag("Write nothing, and fail if the output is stale"),
  watch: switchFlag("Build again on every change"),
  scaffold: textFlag("Make a new project in this folder instead"),
  hooks: textFlag("With --scaffold: the events, as A,B"),
} as const satisfies Record<string, Options>;
