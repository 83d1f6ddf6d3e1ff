import { existsSync, readFileSync, statSync } from "node:fs";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { printParseErrorCode, visit } from "jsonc-parser";
import { UserError } from "./errors.js";

const MAX_BYTES = 16 * 1024 * 1024;
/** As deep as Codex reads. */
const MAX_DEPTH = 128;
/** Marks a number that JavaScript would round or respell, which is carried as text. */
const EXACT_NUMBER = /"\\u0000number ([\d.eE+-]+)"/g;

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

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** In the encoding that a byte order mark names, or else UTF-8. Throws on bytes that are not text in it. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
}

export function readJsonFile(path: string): JsonFile {
  if (!existsSync(path))
    return { value: undefined, hasByteOrderMark: false, indent: "  ", newline: "\n" };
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
  return {
    value: text.trim() === "" ? undefined : parseWithoutLoss(text, path),
    hasByteOrderMark: getBOMEncoding(bytes) !== null,
    indent: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ",
    newline: text.includes("\r\n") ? "\r\n" : "\n",
  };
}

export function formatJson(
  value: unknown,
  { indent, newline }: Pick<JsonFile, "indent" | "newline">,
): string {
  return `${JSON.stringify(value, null, indent)}\n`
    .replace(EXACT_NUMBER, "$1")
    .replaceAll("\n", newline);
}

/** JSON.parse alone names no line, drops the first of two equal keys and rounds large numbers. */
function parseWithoutLoss(text: string, path: string): unknown {
  const refuse = (line: number, fault: string): never => {
    throw new JsonFileError(`${path}:${line + 1}`, fault);
  };
  const keysByDepth: Set<string>[] = [];
  const open = (_offset: number, _length: number, line: number): void => {
    if (keysByDepth.push(new Set()) > MAX_DEPTH)
      refuse(line, `it nests deeper than the limit of ${MAX_DEPTH} levels`);
  };
  const close = (): void => void keysByDepth.pop();
  let exact = "";
  let copied = 0;
  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(key, _offset, _length, line) {
        if (keysByDepth.at(-1)?.has(key))
          refuse(line, `the key ${JSON.stringify(key)} appears twice`);
        keysByDepth.at(-1)?.add(key);
      },
      onLiteralValue(value, offset, length) {
        const written = text.slice(offset, offset + length);
        if (typeof value !== "number" || String(value) === written) return;
        exact += `${text.slice(copied, offset)}"\\u0000number ${written}"`;
        copied = offset + length;
      },
      onError(code, _offset, _length, line) {
        const words = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        refuse(line, `it is not valid JSON (${words.toLowerCase()})`);
      },
    },
    { disallowComments: true },
  );
  return JSON.parse(exact + text.slice(copied));
}
