import { existsSync } from "node:fs";
import { basename, extname, isAbsolute, join, parse, posix, resolve } from "node:path";
import { inRealFolder, realPathOf } from "@codex-kit/protocol/internal";
import picomatch from "picomatch";
import { glob as findFiles } from "tinyglobby";
import { UserError } from "../errors.js";
import { isFile, isFolder, portablePath, withSlashes } from "../files.js";
import { isOurBundle } from "./banner.js";

/**
 * One value of `--input`. The part of it that names something on disk is taken literally, since a
 * name such as `Dropbox (Work)` or `[id].ts` would mean something else in a glob.
 */
interface Pattern {
  excludes: boolean;
  /** The file or folder that it starts from. */
  base: string;
  /** The glob below the base. It is empty when the pattern names the base itself. */
  glob: string;
}

function parsePattern(written: string, cwd: string): Pattern {
  const excludes = written.startsWith("!") && !isFile(resolve(cwd, written));
  const path = withSlashes(excludes ? written.slice(1) : written);
  const { root } = parse(path);
  const segments = path.slice(root.length).split("/");

  let base = isAbsolute(path) ? root : cwd;
  while (segments.length > 0) {
    const next = join(base, segments[0] as string);
    if (!existsSync(next)) break;
    base = next;
    segments.shift();
  }
  const realBase = isFile(base) ? inRealFolder(base) : realPathOf(base);
  return { excludes, base: realBase, glob: segments.join("/") };
}

/** Respells a pattern so that it means the same from another folder. */
export function rebasePattern(written: string, cwd: string, folder: string): string {
  const { excludes, base, glob } = parsePattern(written, cwd);
  const path = posix.join(portablePath(folder, base), glob);
  return excludes ? `!${path}` : path;
}

async function filesMatching({ base, glob }: Pattern): Promise<string[]> {
  if (!isFolder(base)) return glob === "" ? [base] : [];
  const ignore = glob.includes("node_modules") ? [] : ["**/node_modules"];
  const matched = await findFiles(glob || "**", { cwd: base, ignore, expandDirectories: false });
  return matched.map((path) => inRealFolder(resolve(base, path)));
}

function isExcludedBy({ base, glob }: Pattern, file: string): boolean {
  let path = portablePath(base, file);
  if (glob === "") return path.split("/")[0] !== "..";
  // A leading `**` means any folder, also one that lies outside the base.
  if (glob.startsWith("**/")) path = path.replace(/^(\.\.\/)+/, "");
  return picomatch.isMatch(path, [glob, posix.join(glob, "**")], { dot: true });
}

/**
 * The files that the patterns match, absolute and sorted. A `!` pattern takes files out of the
 * patterns before it. If it comes first, it takes them out of all.
 */
export async function findSources(written: string[], cwd: string): Promise<string[]> {
  const patterns = written.map((pattern) => parsePattern(pattern, cwd));
  const firstIncluding = patterns.findIndex(({ excludes }) => !excludes);
  const ordered = [...patterns.slice(firstIncluding), ...patterns.slice(0, firstIncluding)];

  const files = new Set<string>();
  for (const pattern of ordered) {
    if (pattern.excludes) {
      const excluded = [...files].filter((file) => isExcludedBy(pattern, file));
      for (const file of excluded) files.delete(file);
    } else {
      for (const file of await filesMatching(pattern)) files.add(file);
    }
  }

  const sources = [...files].filter(canBeSource).sort();
  if (sources.length === 0) throw new UserError(`No file matches ${written.join(" ")} in ${cwd}.`);
  return sources;
}

/** A wide glob also matches type declarations, and the output of an earlier build. */
function canBeSource(path: string): boolean {
  const isDeclaration = /\.d\.[cm]?ts$/.test(path);
  return !isDeclaration && !isOurBundle(path.replace(/\.map$/, ""));
}

export function isCode(path: string): boolean {
  return /\.[cm]?[jt]sx?$/i.test(path);
}

/**
 * What a hook's bundles are named after.
 *
 * @param part - The name of a guard's lesser entry.
 */
export function bundleStem(source: string, part?: string): string {
  const stem = basename(source, extname(source));
  return part === undefined ? stem : `${stem}.${part}`;
}
