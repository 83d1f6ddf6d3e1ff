// Reads the tokens of JavaScript's strings and templates, which come with their quotes.

/** A backslash, and then a code in hex digits, an octal code, or any one character. */
const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|u\{[\da-fA-F]+\}|0\d|[\s\S])/g;
const MAX_CODE_POINT = 0x10ffff;
const ESCAPED_CHARACTERS = new Map([
  ["n", "\n"],
  ["r", "\r"],
  ["t", "\t"],
  ["b", "\b"],
  ["f", "\f"],
  ["v", "\v"],
  ["0", "\0"],
  // A backslash at the end of a line joins it to the next.
  ["\n", ""],
  ["\u2028", ""],
  ["\u2029", ""],
]);

/** The text between the quotes, with its escapes as written. JavaScript reads CR and CRLF as LF. */
export function rawText(token: string): string {
  return token.slice(1, -1).replace(/\r\n?/g, "\n");
}

/** The value of a string. It is undefined if the string has an escape that strict code refuses. */
export function stringText(token: string): string | undefined {
  let isValid = true;
  const text = rawText(token).replace(ESCAPE, (sequence) => {
    const character = escapedCharacter(sequence.slice(1));
    if (character === undefined) isValid = false;
    return character ?? "";
  });
  return isValid ? text : undefined;
}

/** @param code - What follows the backslash. */
function escapedCharacter(code: string): string | undefined {
  if (/^[xu]/.test(code)) {
    const codePoint = Number.parseInt(code.replace(/[xu{}]/g, ""), 16);
    // With no digits the code point is NaN, which fails this test too.
    return codePoint <= MAX_CODE_POINT ? String.fromCodePoint(codePoint) : undefined;
  }
  const isOctal = code !== "0" && /^\d/.test(code);
  if (isOctal) return undefined;
  return ESCAPED_CHARACTERS.get(code) ?? code;
}
