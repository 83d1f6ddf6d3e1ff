import { existsSync, readFileSync, statSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { decodeText } from "../files.js";
import { conflictSides } from "./conflict.js";
import { JsonConflictError, JsonFileError } from "./errors.js";
import { parseWithoutLoss, stringifyWithoutLoss } from "./lossless.js";

const MAX_BYTES = 16 * 1024 * 1024;
const DEFAULT_INDENT = "  ";
/** A file of this length with no indentation was minified on purpose, and so it stays minified. */
const MINIFIED_LENGTH = 64 * 1024;

/** A JSON file that users edit, and how they lay it out. */
export interface JsonFile {
  /** Undefined when the file is missing or blank. */
  value: unknown;
  hasByteOrderMark: boolean;
  indent: string;
  newline: string;
}

export function readJsonFile(path: string): JsonFile {
  if (!existsSync(path)) return parseJsonFile("", path);

  const stats = statSync(path);
  if (!stats.isFile()) throw new JsonFileError(path, "this is not a file");
  if (stats.size > MAX_BYTES) throw new JsonFileError(path, "it is over the limit of 16 MiB");

  const bytes = readFileSync(path);
  let text: string;
  try {
    text = decodeText(bytes);
  } catch {
    throw new JsonFileError(path, "it is not UTF-8 text");
  }

  const sides = conflictSides(text);
  if (sides) throw new JsonConflictError(`${path}:${sides.line}`, sides.ours, sides.theirs);
  return { ...parseJsonFile(text, path), hasByteOrderMark: getBOMEncoding(bytes) !== null };
}

/** Reads text as the content of the file at `path`, which errors name. */
export function parseJsonFile(text: string, path: string): JsonFile {
  return {
    value: text.trim() === "" ? undefined : parseWithoutLoss(text, path),
    hasByteOrderMark: false,
    indent: indentOf(text),
    newline: text.includes("\r\n") ? "\r\n" : "\n",
  };
}

function indentOf(text: string): string {
  const firstIndent = /^[ \t]+(?=")/m.exec(text)?.[0];
  if (firstIndent) return firstIndent;
  return text.length > MINIFIED_LENGTH ? "" : DEFAULT_INDENT;
}

/**
 * The text of a JSON file, which is never one that `readJsonFile` would refuse. If indentation
 * would take it over the limit, it has none.
 */
export function formatJson(
  value: unknown,
  path: string,
  layout: Pick<JsonFile, "indent" | "newline"> = { indent: DEFAULT_INDENT, newline: "\n" },
): string {
  for (const indent of new Set([layout.indent, ""])) {
    const json = stringifyWithoutLoss(value, indent);
    const text = `${json}\n`.replaceAll("\n", layout.newline);
    if (Buffer.byteLength(text) <= MAX_BYTES) return text;
  }
  throw new JsonFileError(path, "this build would take it over the limit of 16 MiB");
}
