import { isAbsolute, relative } from "node:path";

export { count } from "@codex-kit/protocol/internal";

/** A path as the user would type it: relative to `cwd`, unless the absolute path is shorter. */
export function shortPath(path: string, cwd: string): string {
  const relativePath = relative(cwd, path) || ".";
  if (isAbsolute(relativePath) || relativePath.length > path.length) return path;
  return relativePath;
}
