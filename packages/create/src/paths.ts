import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { findUpSync } from "find-up";
import isPathInside from "is-path-inside";

/** The root of the git checkout that holds a folder. The folder need not exist yet. */
export function gitRootOf(folder: string): string | undefined {
  const marker = findUpSync(".git", { cwd: folder, type: "both" });
  return marker && dirname(marker);
}

/** Resolves the links in an absolute path whose last parts need not exist yet. */
export function realPathOf(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  const parent = dirname(path);
  return parent === path ? path : join(realPathOf(parent), basename(path));
}

export function isSameOrInside(path: string, folder: string): boolean {
  return path === folder || isPathInside(path, folder);
}

/** A relative path with forward slashes, which every platform reads. */
export function relativePath(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, "/") || ".";
}

/** Quotes a path as one word of a command. Double quotes, where they are enough, also suit Windows. */
export function shellWord(path: string): string {
  const word = path.startsWith("-") ? `./${path}` : path;
  if (/^[\w./-]+$/.test(word)) return word;
  if (/["$`\\!]/.test(word)) return `'${word.replaceAll("'", "'\\''")}'`;
  return `"${word}"`;
}
