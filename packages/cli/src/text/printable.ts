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

/** Shows newlines as `\n`, so that other people's text cannot pass for lines of ours. */
export function oneLine(text: string): string {
  return text.replace(/\r?\n/g, "\\n");
}
