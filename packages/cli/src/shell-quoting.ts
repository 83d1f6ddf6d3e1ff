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
