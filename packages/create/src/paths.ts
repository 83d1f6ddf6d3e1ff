import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

export function findUp(folder: string, name: string): string | undefined {
  if (existsSync(join(folder, name))) return folder;
  return dirname(folder) === folder ? undefined : findUp(dirname(folder), name);
}

export function route(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, "/") || ".";
}

/** A path as one word of a command. Double quotes, where they are enough, also suit Windows. */
export function asWord(path: string): string {
  const word = path.startsWith("-") ? `./${path}` : path;
  if (/^[\w./-]+$/.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}
