/** Quotes a path, if it needs that, for a command that the user will paste. */
export function shellWord(text: string): string {
  const isPlain = /^[\w./@-]+$/.test(text);
  return isPlain ? text : singleQuoted(text);
}

/** Makes any text one word of a POSIX shell. */
export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** Escapes text that will stand between double quotes. */
export function escapeForPosix(text: string): string {
  return text.replace(/[\\"$`]/g, "\\$&");
}

/** Undoes `escapeForPosix`. */
export function unescapeForPosix(text: string): string {
  return text.replace(/\\([\\"$`])/g, "$1");
}

/** Escapes text that will stand between double quotes. PowerShell counts typographic ones too. */
export function escapeForPowerShell(text: string): string {
  return text.replace(/["$`\u201c-\u201e]/g, "`$&");
}
