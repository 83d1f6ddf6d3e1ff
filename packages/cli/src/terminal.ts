import { isAbsolute, relative } from "node:path";

/** What a terminal would act on, or reorder text by. Newline and tab are harmless. */
const CONTROL = /(?![\n\t])[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Shows control characters as escapes. Inside JSON text, that leaves the value unchanged. */
export function printable(text: string): string {
  const asEscape = (control: string): string =>
    `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replaceAll("\r\n", "\n").replace(CONTROL, asEscape);
}

export function print(...lines: string[]): void {
  for (const line of lines) process.stdout.write(`${printable(line)}\n`);
}

export function printError(...lines: string[]): void {
  for (const line of lines) process.stderr.write(`${printable(line)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Keeps text with newlines from passing as lines of ours. */
export function oneLine(text: string): string {
  return text.replace(/\r?\n/g, "\\n");
}

export function indented(text: string, indent = "  "): string {
  return indent + text.replaceAll("\n", `\n${indent}`);
}

export function table(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map((cell) => printable(oneLine(cell))));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return cells.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ")}`.trimEnd(),
  );
}

/** A path as the user would type it: relative to `cwd`, unless that climbs far. */
export function shortPath(path: string, cwd: string): string {
  const short = relative(cwd, path) || ".";
  return isAbsolute(short) || short.length > path.length ? path : short;
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
