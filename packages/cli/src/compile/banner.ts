import { existsSync, lstatSync, readFileSync } from "node:fs";
import { readIfFile } from "../files.js";

/** The first line of every bundle. Later releases must still know it: only such files are ever deleted. */
export const BANNER = "// Built by codex-kit. Edit the source and build again.";

export function isOurBundle(path: string): boolean {
  if (!path.endsWith(".mjs") || !lstatSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  return readFileSync(path, "utf8").startsWith(BANNER);
}

/** Whether the path holds something that no compiler of hooks made, and that we must leave alone. */
export function isForeignFile(path: string): boolean {
  if (!existsSync(path) || isOurBundle(path)) return false;
  const text = readIfFile(path);
  // Only a bundle of @goodfoot/codex-hooks or of ours names both.
  return !(text === "" || (text?.includes("CODEX_HOOKS_LOG_FILE") && text.includes("EXIT_CODES")));
}
