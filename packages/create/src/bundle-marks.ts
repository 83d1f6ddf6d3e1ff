// Bundles are committed, and must reach every clone with the bytes that the compiler wrote. These
// marks tell git, GitHub and the repository's formatters to leave them alone.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, posix, resolve } from "node:path";
import { gitRootOf, ignoredByGit, isInside, manifestPathFor } from "@codex-kit/protocol/internal";
import { findUpSync } from "find-up";
import { readText } from "./data-file.js";
import { ScaffoldError } from "./errors.js";
import type { Layout } from "./layout.js";
import { relativePath } from "./paths.js";
import { template } from "./templates.js";

const BIOME_CONFIGS = ["biome.json", "biome.jsonc"];
const LISTS_OF_TOOLS = ["package.json", ".pre-commit-config.yaml"];
const BUNDLE_GLOBS = ["*.mjs", "*.mjs.map"];

/** The text to add to the end of each file, by absolute path. A file that is missing is made. */
export type Additions = Map<string, string>;

/** The Biome config that applies in a folder, if there is one. */
export function biomeConfigFrom(folder: string): string | undefined {
  return findUpSync(BIOME_CONFIGS, { cwd: folder });
}

/** @param dir - The project that builds the bundles. */
export function bundleMarks(
  dir: string,
  { output, bundleFolder }: Pick<Layout, "output" | "bundleFolder">,
  { isScaffold }: { isScaffold: boolean },
): Additions {
  const additions: Additions = new Map();
  const root = gitRootOf(dir) ?? dir;
  const hooksPath = resolve(dir, output);
  const hooksFolder = dirname(hooksPath);
  if (!bundleFolder || !isInside(hooksFolder, root)) return additions;
  if (statSync(hooksFolder, { throwIfNoEntry: false })?.isFile()) {
    throw new ScaffoldError(
      `${hooksFolder} is a file, but the hooks need a folder there. Move it away.`,
    );
  }

  const bundleGlobs = BUNDLE_GLOBS.map((glob) => posix.join(bundleFolder, glob));
  const attributes = bundleGlobs.map((glob) => `/${glob} linguist-generated -text`);
  addLines(additions, join(hooksFolder, ".gitattributes"), attributes);

  if (usesPrettier(root)) {
    // Prettier reads only the ignore file of the folder in which it is started.
    const generated = [...bundleGlobs, escapeGlob(basename(manifestPathFor(hooksPath)))];
    const fromRoot = escapeGlob(relativePath(root, hooksFolder));
    const ignored = generated.map((glob) => posix.join("/", fromRoot, glob));
    addLines(additions, join(root, ".prettierignore"), ignored);
  }

  // Inside the new project, its own Biome config already leaves the bundles out.
  const biomeConfig = biomeConfigFrom(hooksFolder);
  const hasOwnConfig = isScaffold && isInside(hooksFolder, dir);
  if (biomeConfig && dirname(biomeConfig) !== hooksFolder && !hasOwnConfig) {
    additions.set(join(hooksFolder, "biome.json"), template("marks/_biome.json"));
  }

  // Many repositories ignore every folder named bin, or every source map. A clone would then lack
  // its guard, or fail `build --check`.
  const samples = bundleGlobs.map((glob) => join(hooksFolder, glob.replace("*", "hook")));
  if (ignoredByGit(samples, root).length > 0) {
    const patterns = bundleFolder === "." ? bundleGlobs : [`${bundleFolder}/`, ...bundleGlobs];
    const exceptions = patterns.map((pattern) => `!/${pattern}`);
    addLines(additions, join(hooksFolder, ".gitignore"), exceptions);
  }
  return additions;
}

function usesPrettier(root: string): boolean {
  if (!existsSync(root)) return false;
  return readdirSync(root).some((name) => {
    if (/^\.?prettier/.test(name)) return true;
    return LISTS_OF_TOOLS.includes(name) && readText(join(root, name)).includes("prettier");
  });
}

/** Adds the lines that a file lacks, with the line ending that it already uses. */
function addLines(additions: Additions, path: string, lines: string[]): void {
  const text = existsSync(path) ? readText(path) : "";
  const present = text.split("\n").map((line) => line.trim());
  const missing = lines.filter((line) => !present.includes(line));
  if (missing.length === 0) return;

  const block = ["# Built by codex-kit.", ...missing, ""];
  const endsMidLine = text !== "" && !text.endsWith("\n");
  if (endsMidLine) block.unshift("");
  additions.set(path, block.join(text.includes("\r\n") ? "\r\n" : "\n"));
}

/** Makes a path match only itself in an ignore file. A line break can only be matched by `?`. */
function escapeGlob(path: string): string {
  return path.replace(/[\\*?[\]]/g, "\\$&").replace(/[\r\n]/g, "?");
}
