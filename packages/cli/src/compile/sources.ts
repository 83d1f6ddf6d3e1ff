import { basename, extname, resolve } from "node:path";
import { globby } from "globby";
import { UserError } from "../errors.js";
import { isFile, withSlashes } from "../files.js";
import { isOurBundle } from "./banner.js";

/** The files that the patterns match, absolute and sorted. */
export async function findSources(patterns: string[], cwd: string): Promise<string[]> {
  // A shell may have expanded the glob already, into names that hold brackets or the like.
  const literal = patterns.filter((pattern) => isFile(resolve(cwd, pattern)));
  const globs = patterns.filter((pattern) => !literal.includes(pattern)).map(withSlashes);
  const ignore = globs.some((glob) => glob.includes("node_modules")) ? [] : ["**/node_modules"];
  const hasPositive = globs.some((glob) => !glob.startsWith("!"));
  const matched = hasPositive ? await globby(globs, { cwd, ignore }) : [];
  const paths = [...new Set([...literal, ...matched].map((path) => resolve(cwd, path)))];
  const sources = paths
    .filter((path) => !/\.d\.[cm]?ts$/.test(path) && !isOurBundle(path.replace(/\.map$/, "")))
    .sort();
  if (sources.length === 0) throw new UserError(`No file matches ${patterns.join(" ")} in ${cwd}.`);
  return sources;
}

export function isCode(path: string): boolean {
  return /\.[cm]?[jt]sx?$/i.test(path);
}

/** What a source's bundles are named after. */
export function bundleStem(source: string): string {
  return basename(source, extname(source));
}
