// Finds the secret files in a folder that a command takes whole, less those that it leaves out.

import { diskOf, type Glob, includes, parseGlob, STAR } from "@codex-kit/analysis/internal";
import type { Analysis, Exclusions } from "@codex-kit/hooks/files";
import { readSmallFile, SAMPLE_FOLDER, secretFileKind } from "@codex-kit/hooks/internal";
import { ancestors, gitRootOf, isInside, paths } from "@codex-kit/protocol/internal";
import { comparable } from "../../paths.js";
import { remembered } from "../../remembered.js";
import { describeSecretPath } from "./secret-files.js";

/** The search goes through the folders nearest to the top first, and ends after this many. */
const MAX_FOLDERS = 5000;

/** One line of a `.gitignore`, or one pattern of an option such as `--exclude`. */
interface Pattern {
  /** The folder from which it is matched. */
  base: string;
  glob: Glob;
  bringsBack: boolean;
}

export interface SecretSearch {
  found: string[];
  isComplete: boolean;
}

/**
 * Lists the secret files below `top`.
 * @param workingFolder Where the lists of the exclusions lie.
 */
export function searchForSecrets(
  call: Analysis,
  top: string,
  exclusions: Exclusions = { patterns: [] },
  workingFolder: string = call.cwd,
): SecretSearch {
  const lists = (exclusions.lists ?? []).map((list) => paths.resolve(workingFolder, list));
  const lines = [...lists.flatMap((list) => linesOf(call, list)), ...exclusions.patterns];
  // Programs differ in where a pattern starts, so it may start from either folder.
  const given = [workingFolder, top].flatMap((base) => patternsFrom(lines, base, true));
  const ignoredIn = (folder: string): Pattern[] => {
    if (!exclusions.usesGitignore) return [];
    return patternsFrom(linesOf(call, paths.join(folder, ".gitignore")), folder, false);
  };

  const root = gitRootOf(top) ?? top;
  const above = ancestors(top).filter((folder) => folder !== top && isInside(folder, root));
  const queue = [{ folder: top, inherited: above.reverse().flatMap(ignoredIn) }];
  const found: string[] = [];
  for (const [index, { folder, inherited }] of queue.entries()) {
    if (index === MAX_FOLDERS) return { found, isComplete: false };
    if (isLeftOut(folder, [...inherited, ...given])) continue;
    const ignored = [...inherited, ...ignoredIn(folder)];
    for (const { name, isFolder } of entriesOf(call, folder)) {
      const path = paths.join(folder, name);
      if (isFolder) {
        const isSearched = name !== ".git" && !SAMPLE_FOLDER.test(name);
        if (isSearched) queue.push({ folder: path, inherited: ignored });
      } else if (isSecretFile(call, path) && !isLeftOut(path, [...ignored, ...given])) {
        found.push(path);
      }
    }
  }
  return { found, isComplete: true };
}

/** The names of the files that the line makes, by their folder. */
const newFilesOf = /*@__PURE__*/ remembered(({ effects }: Analysis) => {
  const byFolder = new Map<string, string[]>();
  for (const { kind, how, exists, path } of effects) {
    if (kind !== "write" || exists || how === "folder" || path === undefined) continue;
    const names = byFolder.get(paths.dirname(path)) ?? [];
    names.push(paths.basename(path));
    byFolder.set(paths.dirname(path), names);
  }
  return byFolder;
});

/** What lies in a folder now, and the files that the line itself writes there. */
function entriesOf(call: Analysis, folder: string): { name: string; isFolder: boolean }[] {
  const written = newFilesOf(call).get(folder) ?? [];
  const onDisk = diskOf(call).list(folder) ?? [];
  return [...onDisk, ...written.map((name) => ({ name, isFolder: false }))];
}

/** Most files can be passed over by their name. The tools' own credentials lie in hidden folders. */
function isSecretFile(call: Analysis, path: string): boolean {
  const mayBe = /[\\/]\./.test(path) || secretFileKind(paths.basename(path).toLowerCase());
  return Boolean(mayBe && describeSecretPath(call, comparable(path)));
}

/** The lines of a file, with those that the line adds to it. */
function linesOf(call: Analysis, file: string): string[] {
  const onDisk = diskOf(call).kindOf(file) === "missing" ? "" : (readSmallFile(file) ?? "");
  const added = call.texts.filter(({ path }) => path === file).map(({ text }) => text);
  return [onDisk, ...added].flatMap((text) => text.split("\n"));
}

/** @param floats Whether a pattern with a slash inside may also match further down. */
function patternsFrom(lines: string[], base: string, floats: boolean): Pattern[] {
  const texts = lines.map((line) => line.trim().toLowerCase());
  return texts
    .filter((text) => text !== "" && !text.startsWith("#"))
    .map((text) => {
      const path = text.replace(/^!/, "").replace(/\/$/, "");
      const isAnchored = floats ? /^\.?\//.test(path) : path.includes("/");
      const segments = parseGlob(path.replace(floats ? /^[.*]?\// : /^\//, ""));
      const glob: Glob = isAnchored ? segments : [STAR, ...segments];
      return { base, glob, bringsBack: text.startsWith("!") };
    });
}

function isLeftOut(path: string, patterns: Pattern[]): boolean {
  const last = patterns.findLast(({ base, glob }) => {
    if (path === base || !isInside(path, base)) return false;
    return includes(glob, paths.relative(base, path).toLowerCase().split(paths.sep));
  });
  return last !== undefined && !last.bringsBack;
}
