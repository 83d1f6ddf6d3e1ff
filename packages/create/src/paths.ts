import { relative, sep } from "node:path";
import { singleQuoted } from "@codex-kit/protocol/internal";

/** A relative path with forward slashes, which every platform reads. */
export function relativePath(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, "/") || ".";
}

/** Quotes a path as one word of a command. Double quotes, where they are enough, also suit Windows. */
export function pathArgument(path: string): string {
  const word = path.startsWith("-") ? `./${path}` : path;
  if (/^[\w./-]+$/.test(word)) return word;
  if (/["$`\\!]/.test(word)) return singleQuoted(word);
  return `"${word}"`;
}
