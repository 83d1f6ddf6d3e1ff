import stringWidth from "string-width";
import { oneLine, printable } from "./printable.js";

export function indented(text: string, indent = "  "): string {
  return indent + text.replaceAll("\n", `\n${indent}`);
}

/** Lays out rows as indented lines, with each column as wide as its widest cell. */
export function table(rows: string[][]): string[] {
  const printableRows = rows.map((row) => row.map((cell) => printable(oneLine(cell))));

  const widths: number[] = [];
  for (const row of printableRows) {
    for (const [column, cell] of row.entries()) {
      widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell));
    }
  }

  return printableRows.map((row) => {
    const paddedCells = row.map((cell, column) => padded(cell, widths[column] ?? 0));
    return `  ${paddedCells.join("  ")}`.trimEnd();
  });
}

/** Unlike `padEnd`, it counts the columns of a terminal, where `漢` takes two and an accent none. */
function padded(cell: string, width: number): string {
  return cell + " ".repeat(width - stringWidth(cell));
}
