import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { printParseErrorCode, visit } from "jsonc-parser";
import { conflictSides } from "./conflict.js";
import { UserError } from "./errors.js";

const MAX_BYTES = 16 * 1024 * 1024;
/** Codex reads no deeper than this. */
const MAX_DEPTH = 128;
const DEFAULT_INDENT = "  ";
/** A file of this length with no indentation was minified on purpose, and so it stays minified. */
const MINIFIED_LENGTH = 64 * 1024;

/**
 * A number that JavaScript would round or respell is carried as a string that starts with this.
 * It is random, so that no string of the user's can be taken for such a number.
 */
const NUMBER_TAG = `number-${randomUUID()}:`;
const TAGGED_NUMBER = new RegExp(`"${NUMBER_TAG}([^"]+)"`, "g");

export type JsonObject = Record<string, unknown>;

/** A JSON file that users edit, and how they lay it out. */
export interface JsonFile {
  /** Undefined when the file is missing or blank. */
  value: unknown;
  hasByteOrderMark: boolean;
  indent: string;
  newline: string;
}

export class JsonFileError extends UserError {
  constructor(
    readonly place: string,
    readonly fault: string,
  ) {
    super(`${place}: ${fault}. The file was left as it is.`);
  }
}

/** A file in which git has left conflict markers. It carries the text of each side. */
export class JsonConflictError extends JsonFileError {
  constructor(
    place: string,
    readonly ours: string,
    readonly theirs: string,
  ) {
    super(place, "it has an unresolved merge conflict");
  }
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The object that the text holds, or undefined if it is not JSON or is another kind of value. */
export function jsonObjectIn(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Decodes in the encoding that a byte order mark names, or else as UTF-8. It throws on bytes that
 * are not text in that encoding.
 */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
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
    const json = JSON.stringify(value, null, indent).replace(TAGGED_NUMBER, "$1");
    const text = `${json}\n`.replaceAll("\n", layout.newline);
    if (Buffer.byteLength(text) <= MAX_BYTES) return text;
  }
  throw new JsonFileError(path, "this build would take it over the limit of 16 MiB");
}

/** JSON.parse alone names no line, drops the first of two equal keys and rounds large numbers. */
function parseWithoutLoss(text: string, path: string): unknown {
  const keysByDepth: Set<string>[] = [];
  let tagged = "";
  let copiedUpTo = 0;

  function refuse(line: number, fault: string): never {
    throw new JsonFileError(`${path}:${line + 1}`, fault);
  }

  function enter(_offset: number, _length: number, line: number): void {
    keysByDepth.push(new Set());
    if (keysByDepth.length > MAX_DEPTH) {
      refuse(line, `it nests deeper than the limit of ${MAX_DEPTH} levels`);
    }
  }

  function leave(): void {
    keysByDepth.pop();
  }

  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key, _offset, _length, line) {
        const keys = keysByDepth.at(-1);
        if (keys?.has(key)) refuse(line, `the key ${JSON.stringify(key)} appears twice`);
        keys?.add(key);
      },
      onLiteralValue(value, offset, length) {
        if (typeof value !== "number") return;
        const written = text.slice(offset, offset + length);
        if (String(value) === written) return;
        tagged += `${text.slice(copiedUpTo, offset)}"${NUMBER_TAG}${written}"`;
        copiedUpTo = offset + length;
      },
      onError(code, _offset, _length, line) {
        const words = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        refuse(line, `it is not valid JSON (${words.toLowerCase()})`);
      },
    },
    { disallowComments: true },
  );
  return JSON.parse(tagged + text.slice(copiedUpTo));
}
