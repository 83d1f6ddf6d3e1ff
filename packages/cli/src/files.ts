import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, realpathSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative, sep } from "node:path";
import { findUpSync } from "find-up";
import isPathInside from "is-path-inside";

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function readIfFile(path: string): string | undefined {
  return isFile(path) ? readFileSync(path, "utf8") : undefined;
}

/** Makes a folder that the caller must delete, and returns its real path. */
export function makeTemporaryFolder(purpose: string): string {
  return realpathSync(mkdtempSync(join(tmpdir(), `codex-kit-${purpose}-`)));
}

/** The path with every link resolved. The end of it does not have to exist yet. */
export function realPathOf(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  if (dirname(path) === path) return path;
  return inRealFolder(path);
}

/** The path with the links to its folder resolved. A file that is itself a link keeps its name. */
export function inRealFolder(path: string): string {
  return join(realPathOf(dirname(path)), basename(path));
}

/** The folder and each one above it, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** The nearest folder, from this one upwards, that holds a file or a folder of this name. */
export function findUp(folder: string, name: string): string | undefined {
  const found = findUpSync(name, { cwd: folder, type: "both" });
  return found && dirname(found);
}

/** Whether the path is the folder or lies below it. */
export function isInside(folder: string, path: string): boolean {
  return relative(folder, path) === "" || isPathInside(path, folder);
}

export function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

/** A relative path that is spelled the same on every platform, for the files that we store. */
export function portablePath(from: string, to: string): string {
  return withSlashes(relative(from, to));
}

/** Removes the byte order mark and the CRLF that git and editors add to text on Windows. */
export function plainText(text: string): string {
  return text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
}

/** A short hash of some texts, which does not depend on their line endings. */
export function digest(...texts: string[]): string {
  const joined = texts.map(plainText).join("\0");
  return createHash("sha256").update(joined).digest("hex").slice(0, 16);
}
