// Tells the files that a compiler of hooks wrote from those that people wrote. Only the first kind
// is ever overwritten or deleted.
import { lstatSync, readFileSync } from "node:fs";
import { jsonObjectIn } from "@codex-kit/protocol/internal";
import { plainText, readIfFile } from "../files.js";
import { conflictSides } from "../json/conflict.js";

/** The first line of every bundle. Every later release must still recognise it. */
export const BANNER = "// Built by codex-kit. Edit the source and build again.";

/** What esbuild calls the entry module that we put around a source. Every release has used it. */
export const ENTRY_NAMESPACE = "codex-kit";

const OUR_ENTRY_MODULE = /^\/\/ codex-kit:serve\b/m;
const SOURCE_MAP_COMMENT = /^\/\/# sourceMappingURL=.*\.map\s*$/m;

/** The parts of a bundle of `@goodfoot/codex-hooks`: its first line, runtime and entry module. */
const PEER_BUNDLE_PARTS = [
  /^(#!|\/\/ |var __)/,
  /^\/\/ .*\/runtime\.js$/m,
  /^async function execute\d*\(/m,
  /^\/\/ .*-entry\.ts\nexecute\d*\([\w$]+\);$/m,
];

/** The text of a regular file, or of both of its sides after a merge conflict. */
function versionsOf(path: string): string[] {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return [];
  const text = plainText(readFileSync(path, "utf8"));
  const sides = conflictSides(text);
  return sides ? [sides.ours, sides.theirs] : [text];
}

function hasBanner(text: string): boolean {
  return text.startsWith(`${BANNER}\n`);
}

function isWholeBundle(text: string): boolean {
  return hasBanner(text) && OUR_ENTRY_MODULE.test(text);
}

function isPeerBundle(text: string): boolean {
  return PEER_BUNDLE_PARTS.every((part) => part.test(text));
}

export function isOurBundle(path: string): boolean {
  return path.endsWith(".mjs") && versionsOf(path).some(isWholeBundle);
}

/**
 * Whether something lies at a bundle's path that no compiler of hooks wrote.
 *
 * @param isRecorded - The manifest lists this file. Then its banner is proof enough, so that a
 * build can mend a bundle that was cut short.
 */
export function isForeignFile(path: string, isRecorded = false): boolean {
  if (!lstatSync(path, { throwIfNoEntry: false })) return false;
  const isOurs = isRecorded ? hasBanner : isWholeBundle;
  return !versionsOf(path).some((text) => text === "" || isOurs(text) || isPeerBundle(text));
}

/** The comment at the end of a bundle that names its source map. */
export function sourceMapComment(bundleName: string): string {
  return `//# sourceMappingURL=${encodeURIComponent(bundleName)}.map\n`;
}

/** Whether something other than our source map lies beside a bundle, under the map's name. */
export function hasForeignMap(bundlePath: string): boolean {
  const mapPath = `${bundlePath}.map`;
  if (!lstatSync(mapPath, { throwIfNoEntry: false })) return false;
  if (versionsOf(mapPath).some(isOurMap)) return false;

  // A map that was damaged is still ours if our bundle points to it.
  const pointsToMap = SOURCE_MAP_COMMENT.test(readIfFile(bundlePath) ?? "");
  return !(pointsToMap && isOurBundle(bundlePath));
}

function isOurMap(text: string): boolean {
  const sources = jsonObjectIn(text)?.sources;
  if (!Array.isArray(sources)) return false;
  return sources.some((source) => String(source).startsWith(`${ENTRY_NAMESPACE}:`));
}
