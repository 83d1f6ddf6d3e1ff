/** A Markdown table, whose first row is its header. */
export function table(header: string[], rows: string[][]): string {
  const rule = header.map(() => "---");
  return [header, rule, ...rows].map(tableRow).join("\n");
}

function tableRow(cells: string[]): string {
  const escaped = cells.map((cell) => cell.replaceAll("|", "\\|"));
  return `| ${escaped.join(" | ")} |`;
}

export function code(text: string): string {
  return text.includes("`") ? `\`\` ${text} \`\`` : `\`${text}\``;
}
