// PowerShell takes typographic quotes for plain ones: U+2018 to U+201B are single quotes, and
// U+201C to U+201E are double quotes.
import type { Scanner } from "./scanner.js";
import type { Node, Text, Variable } from "./tree.js";

export function text(value: string): Text {
  return { type: "text", value };
}

/** Reads a quoted string or a here-string, if one comes next. */
export function readString(scanner: Scanner): Node | undefined {
  if (scanner.take(/@['\u2018-\u201b][^\S\r\n]*(?=[\r\n])/y)) return readLiteralHereString(scanner);
  if (scanner.take(/@["\u201c-\u201e][^\S\r\n]*(?=[\r\n])/y)) return readHereString(scanner);
  const parts: Node[] = [];
  return readQuoted(scanner, parts) ? joinParts(parts) : undefined;
}

/** Reads a word of a command that does not start with a quote, though it may hold quoted parts. */
export function readBareWord(scanner: Scanner): Node {
  const parts: Node[] = [];
  while (!scanner.sees(/[\s&(),;{|}]|$/y)) {
    if (readQuoted(scanner, parts)) continue;
    const plain = scanner.take(/[^\s&(),;{|}`$'"\u2018-\u201e]+/y);
    parts.push(plain ? text(plain) : readInlineExpansion(scanner));
  }
  if (parts.length === 0) scanner.fail();
  const word = joinParts(parts);
  return word.type === "text" ? { ...word, isBare: true } : word;
}

/** Reads `$name`, `$scope:name` or `${any name}`, if it comes next. */
export function readVariable(scanner: Scanner): Variable | undefined {
  const braced = scanner.take(/\$\{[^{}]+\}/y);
  if (braced) return { type: "variable", name: braced.slice(2, -1) };
  const plain = scanner.take(
    /\$(?:[$^?]|[\w\u00c0-\u1fff\u3040-\ud7ff](?:[\w?\u00c0-\u1fff\u3040-\ud7ff]|:(?!:))*)/y,
  );
  if (plain?.endsWith(":")) scanner.fail(`a name is missing after ${plain}`);
  return plain ? { type: "variable", name: plain.slice(1) } : undefined;
}

function readQuoted(scanner: Scanner, parts: Node[]): boolean {
  if (scanner.take(/['\u2018-\u201b]/y)) readSingleQuoted(scanner, parts);
  else if (scanner.take(/["\u201c-\u201e]/y)) readDoubleQuoted(scanner, parts);
  else return false;
  return true;
}

function readSingleQuoted(scanner: Scanner, parts: Node[]): void {
  for (;;) {
    parts.push(text(scanner.take(/[^'\u2018-\u201b]+/y) ?? ""));
    const quotes = scanner.take(/['\u2018-\u201b]{1,2}/y) ?? scanner.fail("a quote is not closed");
    if (quotes.length === 1) return;
    parts.push(text(quotes.charAt(1)));
  }
}

function readDoubleQuoted(scanner: Scanner, parts: Node[]): void {
  for (;;) {
    parts.push(text(scanner.take(/[^`$"\u201c-\u201e]+/y) ?? ""));
    const quotes = scanner.take(/["\u201c-\u201e]{1,2}/y);
    if (quotes?.length === 1) return;
    parts.push(quotes ? text(quotes.charAt(1)) : readInlineExpansion(scanner));
  }
}

function readLiteralHereString(scanner: Scanner): Node {
  const body = scanner.take(/.*?[\r\n]['\u2018-\u201b]@/sy);
  if (!body) scanner.fail("a here-string is not closed");
  return text(body.replace(/^(\r\n|.)/s, "").replace(/(\r\n|[\r\n])?.@$/, ""));
}

function readHereString(scanner: Scanner): Node {
  const parts: Node[] = [];
  const ending = /(\r\n|[\r\n])["\u201c-\u201e]@/y;
  if (!scanner.sees(ending)) scanner.take(/\r\n|[\r\n]/y);
  while (!scanner.take(ending)) {
    const plain = scanner.take(/[^`$\r\n]+|[\r\n]/y);
    parts.push(plain ? text(plain) : readExpansion(scanner));
  }
  return joinParts(parts);
}

/** Outside a here-string, PowerShell takes one level of quoting off a subexpression's text. */
function readInlineExpansion(scanner: Scanner): Node {
  const node = readExpansion(scanner);
  if (node.type === "group" && /[`"]"/.test(scanner.text.slice(node.start, node.end))) {
    scanner.fail("a subexpression inside a string holds an escaped quote");
  }
  return node;
}

/** Reads what starts with a backtick or a dollar sign inside a string or a word. */
function readExpansion(scanner: Scanner): Node {
  const escaped = scanner.take(/`(u\{[\da-fA-F]{1,5}\}|.)/sy);
  if (escaped) return text(characterFor(escaped.slice(1)));
  if (scanner.take("$(")) return scanner.statements.readGroup(scanner);
  return readVariable(scanner) ?? text(scanner.take("$") ?? scanner.fail());
}

function characterFor(escaped: string): string {
  if (escaped.length > 1) return String.fromCodePoint(Number.parseInt(escaped.slice(2), 16));
  const letters = "0abefnrtv";
  const characters = "\0\x07\b\x1b\f\n\r\t\v";
  return characters[letters.indexOf(escaped)] ?? escaped;
}

function joinParts(parts: Node[]): Node {
  if (parts.every((part) => part.type === "text")) {
    return text(parts.map((part) => part.value).join(""));
  }
  return { type: "template", parts };
}
