/** Whether there is a person to ask. */
export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** Joins lines for a terminal, so that a control character in a path cannot act on it. */
export function printable(lines: string[]): string {
  return lines.map((line) => line.replace(/\p{Cc}/gu, "?")).join("\n");
}

export function print(...lines: string[]): void {
  console.log(printable(lines));
}
