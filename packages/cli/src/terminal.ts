import { isAbsolute, relative } from "node:path";
import { write } from "./output.js";

/** The characters that a terminal acts on, or reorders text by. Newline and tab are harmless. */
const CONTROL = /(?![\n\t])[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** GitHub Actions obeys a line of its log such as `::add-mask::x`, even if it is indented. */
const COLON_COMMAND = /^([^\S\n]*):(?=:.*::)/gm;
/** It obeys `##[error]x` anywhere in a line. Azure Pipelines has `##vso[`, and TeamCity its own. */
const BRACKET_COMMAND = /(##(?:vso|teamcity)?)\[/gi;

/**
 * Shows control characters as escapes, and escapes one character of anything that a CI runner would
 * take for a command. Inside JSON text, that leaves the value unchanged.
 */
export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(CONTROL, escapeCharacter)
    .replace(COLON_COMMAND, `$1${escapeCharacter(":")}`)
    .replace(BRACKET_COMMAND, `$1${escapeCharacter("[")}`);
}

export function escapeCharacter(character: string): string {
  const code = character.charCodeAt(0).toString(16);
  return `\\u${code.padStart(4, "0")}`;
}

export function print(...lines: string[]): void {
  for (const line of lines) write(process.stdout, `${printable(line)}\n`);
}

export function printError(...lines: string[]): void {
  for (const line of lines) write(process.stderr, `${printable(line)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Shows newlines as `\n`, so that other people's text cannot pass for lines of ours. */
export function oneLine(text: string): string {
  return text.replace(/\r?\n/g, "\\n");
}

export function indented(text: string, indent = "  "): string {
  return indent + text.replaceAll("\n", `\n${indent}`);
}

/** Lays out rows as indented lines, with each column as wide as its widest cell. */
export function table(rows: string[][]): string[] {
  const printableRows = rows.map((row) => row.map((cell) => printable(oneLine(cell))));

  const widths: number[] = [];
  for (const row of printableRows) {
    for (const [column, cell] of row.entries()) {
      widths[column] = Math.max(widths[column] ?? 0, cell.length);
    }
  }

  return printableRows.map((row) => {
    const paddedCells = row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
    return `  ${paddedCells.join("  ")}`.trimEnd();
  });
}

/** A path as the user would type it: relative to `cwd`, unless the absolute path is shorter. */
export function shortPath(path: string, cwd: string): string {
  const relativePath = relative(cwd, path) || ".";
  if (isAbsolute(relativePath) || relativePath.length > path.length) return path;
  return relativePath;
}

/** A number with its noun, such as "1 hook" or "2 hooks". */
export function count(number: number, noun: string): string {
  return number === 1 ? `1 ${noun}` : `${number} ${noun}s`;
}
