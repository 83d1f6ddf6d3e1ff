// For the programs that split a string into words themselves, with no shell.

/** The parts of a text between spaces that are not in quotes. They keep their quotes. */
export function tokensOf(text: string): string[] {
  return text.match(/(?:'[^']*'?|"[^"]*"?|[^\s'"])+/g) ?? [];
}

export function withoutQuotes(token: string): string {
  return token.replace(/'([^']*)'|"([^"]*)"/g, "$1$2");
}
