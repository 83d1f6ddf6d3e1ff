import { lstatSync, readFileSync } from "node:fs";

/** The first line of every bundle. Later releases must still know it: only such files are ever deleted. */
export const BANNER = "// Built by codex-kit. Edit the source and build again.";

export function isOurBundle(path: string): boolean {
  if (!path.endsWith(".mjs") || !lstatSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  return readFileSync(path, "utf8").startsWith(BANNER);
}
