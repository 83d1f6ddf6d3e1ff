import { createHash } from "node:crypto";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function readIfFile(path: string): string | undefined {
  return isFile(path) ? readFileSync(path, "utf8") : undefined;
}

export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

/** The folder and each one above it, nearest first. */
export function ancestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];
}

export function findUp(folder: string, name: string): string | undefined {
  return ancestors(folder).find((candidate) => existsSync(join(candidate, name)));
}

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

export function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

/** The same on every platform, for what is stored. */
export function portablePath(from: string, to: string): string {
  return withSlashes(relative(from, to));
}

/** Undoes what git and editors do to text on Windows. */
export function plainText(text: string): string {
  return text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
}

export function digest(...texts: string[]): string {
  return createHash("sha256").update(texts.map(plainText).join("\0")).digest("hex").slice(0, 16);
}
