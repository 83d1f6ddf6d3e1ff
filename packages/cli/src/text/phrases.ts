import { isAbsolute, relative } from "node:path";

/** A path as the user would type it: relative to `cwd`, unless the absolute path is shorter. */
export function shortPath(path: string, cwd: string): string {
  const relativePath = relative(cwd, path) || ".";
  if (isAbsolute(relativePath) || relativePath.length > path.length) return path;
  return relativePath;
}

/** A number with its noun, such as "1 hook" or "2 hooks". */
export function count(number: number, noun: string): string {
  return number === 1 ? `1 ${noun}` : `${number} ${noun}s`;
}
