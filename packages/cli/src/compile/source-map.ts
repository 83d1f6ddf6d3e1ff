import { SourceMap, type SourceOrigin } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { portablePath } from "../files.js";
import { type BundledSource, isOwnModule } from "./bundler.js";
import { PACKAGE_NAMESPACE } from "./dependency-names.js";

const SPECIAL_IN_URL = /[%#?\\]/g;
/** All of a path up to its last node_modules, or else its leading `../` parts. */
const INSTALL_FOLDER = /^.*node_modules\/|^(\.\.\/)+/;

/** The file that an entry of `sources` names. esbuild writes these as URLs from its own folder. */
function fileOf(url: string, { root, inputs }: BundledSource): string {
  const asWritten = resolve(root, url);
  if (inputs.includes(asWritten)) return asWritten;
  try {
    return fileURLToPath(new URL(url, pathToFileURL(`${root}/`)));
  } catch {
    // An imported file's own source map can name an original by any URL.
    return asWritten;
  }
}

/**
 * The source map of a finished bundle. Its lines start below the header, and it names the author's
 * files from the folder in which it will lie.
 */
export function finalMap(
  bundled: BundledSource,
  headerLines: number,
  bundleFolder: string,
): string | undefined {
  if (bundled.map === undefined) return undefined;
  const map: { sources: string[]; mappings: string } = JSON.parse(bundled.map);
  const sources = map.sources.map((url) => finalSource(url, bundled, bundleFolder));
  const mappings = ";".repeat(headerLines) + map.mappings;
  return `${JSON.stringify({ ...map, sources, mappings })}\n`;
}

function finalSource(url: string, bundled: BundledSource, bundleFolder: string): string {
  if (!isOwnModule(url)) return url;
  const file = fileOf(url, bundled);
  if (bundled.inputs.includes(file)) {
    return portablePath(bundleFolder, file).replace(SPECIAL_IN_URL, encodeURIComponent);
  }
  // This is an original that an imported file's own source map names. Where that file lies
  // depends on the package manager, so only the end of its path is kept.
  return `${PACKAGE_NAMESPACE}:${url.replace(INSTALL_FOLDER, "")}`;
}

/** The author's file and line at a position in the body, which counts from 1. */
export function originalPosition(
  bundled: BundledSource,
  line: number,
  column: number,
): { file: string; line: number } | undefined {
  if (bundled.map === undefined) return undefined;
  const map = new SourceMap(JSON.parse(bundled.map));
  const { fileName, lineNumber }: Partial<SourceOrigin> = map.findOrigin(line, column);
  if (!fileName || !lineNumber || !isOwnModule(fileName)) return undefined;
  return { file: fileOf(fileName, bundled), line: lineNumber };
}
