import { readFileSync } from "node:fs";
import { ScaffoldError } from "./errors.js";

/** Reads a file as an editor may have saved it, with or without a byte order mark. */
export function readText(path: string): string {
  return new TextDecoder().decode(readFileSync(path));
}

/** Reads a JSON file, or another format with its parser. An error names the file. */
export function readData<Data>(
  path: string,
  parse: (text: string) => unknown = JSON.parse,
): Partial<Data> {
  try {
    return parse(readText(path)) ?? {};
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new ScaffoldError(`${path} cannot be read: ${reason}`, { cause });
  }
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
