/** Makes any text one word of a POSIX shell, with quotes only if it needs them. */
export function shellWord(text: string): string {
  const isPlain = /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text);
  return isPlain ? text : singleQuoted(text);
}

/** Makes any text one word of a POSIX shell. */
export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
