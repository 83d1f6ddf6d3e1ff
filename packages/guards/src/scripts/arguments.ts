// Reads the arguments of a call in a script's outline, as far as they are plain values.
import type { Outline } from "./outline.js";

// In an outline, `"0"` stands for the first string of the script.
const STRING = /^"(\d+)"/;
const LIST = /^\[\s*((?:"\d+"\s*,?\s*)+)\]/;
/** A call that only makes a path of a string. */
const WRAPPED_STRING = /^[\w.]*(?:Path|expanduser|expand_path|abspath|resolve)\(\s*"(\d+)"\s*\)/;
const HOME = /^(?:[\w.]*|require\("\d+"\)\.)(?:homedir\(\)|Path\.home\(\)|Dir\.home|env\.HOME)/;
const VARIABLE = /^(?:os\.environ|ENV)\["(\d+)"\]/;
const HERE = /^[\w.]*(?:cwd\(\)|Dir\.pwd)/;
const END_OF_ARGUMENT = /^[ \t]*(?:,\s*|(?=[);\n]|$))/;

/** One argument, as the words of Bash that say the same. A list has several. */
export interface Argument {
  words: string[];
  isList?: boolean;
}

export function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** The plain arguments with which `code` starts, and the code that follows them. */
export function leadingArguments(code: string, { strings }: Outline) {
  const found: Argument[] = [];
  let rest = code.trimStart();
  for (;;) {
    const value = readValue(rest, strings);
    const end = value && END_OF_ARGUMENT.exec(rest.slice(value.length));
    if (!value || !end) return { found, rest };
    found.push(value);
    rest = rest.slice(value.length + end[0].length);
    if (!end[0].includes(",")) return { found, rest };
  }
}

function readValue(
  code: string,
  strings: Outline["strings"],
): (Argument & { length: number }) | undefined {
  const variable = VARIABLE.exec(code);
  const home = variable && strings[Number(variable[1])] === "HOME" ? variable : HOME.exec(code);
  if (home) return { words: ["~"], length: home[0].length };
  const here = HERE.exec(code);
  if (here) return { words: ["."], length: here[0].length };

  const list = LIST.exec(code);
  const match = list ?? STRING.exec(code) ?? WRAPPED_STRING.exec(code);
  const texts = match?.[1]?.match(/\d+/g)?.map((index) => strings[Number(index)]);
  if (!match || !texts?.every((text) => text !== undefined)) return undefined;
  const expandsHome = /^[\w.]*expand/.test(code);
  const words = texts.map(expandsHome ? withHomeExpanded : shellQuoted);
  return { words, isList: list !== null, length: match[0].length };
}

function withHomeExpanded(path: string): string {
  if (path === "~") return path;
  return path.startsWith("~/") ? `~/${shellQuoted(path.slice(2))}` : shellQuoted(path);
}
