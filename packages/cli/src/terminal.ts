import { write } from "./output.js";
import { printable } from "./text/printable.js";

export function print(...lines: string[]): void {
  for (const line of lines) write(process.stdout, `${printable(line)}\n`);
}

export function printError(...lines: string[]): void {
  for (const line of lines) write(process.stderr, `${printable(line)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** In a file or a pipe this text is data, so it stays exact. Only a terminal gets it escaped. */
export function printData(text: string): void {
  write(process.stdout, process.stdout.isTTY ? printable(text) : text);
}
