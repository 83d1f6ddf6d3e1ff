import { isFields } from "../fields.js";
import { type SyntaxNode, splitAt } from "./tokens.js";

/** Stands for a value that only running the script would give. */
export const COMPUTED: unique symbol = Symbol("computed");

/** The values of the names that a script sets once, to a literal. */
export type Constants = ReadonlyMap<string, unknown>;

const KEYWORD_VALUES = new Map<string, unknown>([
  ["true", true],
  ["false", false],
  ["null", null],
  ["undefined", undefined],
]);
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|u\{([\da-fA-F]{1,5})\}|(\r\n|[\s\S]))/g;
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
  ["\r\n", ""],
]);

/** The value that an expression spells out. Any part of it that does not is `COMPUTED`. */
export function literalValue(nodes: SyntaxNode[], constants: Constants): unknown {
  const terms = splitAt(nodes, "+").map((term) => termValue(term, constants));
  if (terms.length === 1) return terms[0];
  const isJoinedText = terms.length > 1 && terms.every((term) => typeof term === "string");
  return isJoinedText ? terms.join("") : COMPUTED;
}

/** Whether no part of a value is computed. */
export function isLiteral(value: unknown): boolean {
  if (Array.isArray(value) || isFields(value)) return Object.values(value).every(isLiteral);
  return value !== COMPUTED;
}

function termValue(nodes: SyntaxNode[], constants: Constants): unknown {
  const last = nodes.at(-1);
  if (!last) return COMPUTED;
  if (nodes.length === 1) return nodeValue(last, constants);

  const prefix = nodes.slice(0, -1).map((node) => node.value);
  if (prefix.join("") === "String.raw" && last.type === "NoSubstitutionTemplate") {
    return last.value.slice(1, -1);
  }
  if (prefix.join("") === "-" && last.type === "NumericLiteral") return -Number(last.value);
  return COMPUTED;
}

function nodeValue(node: SyntaxNode, constants: Constants): unknown {
  switch (node.type) {
    case "StringLiteral":
    case "NoSubstitutionTemplate":
      return node.value.slice(1, -1).replace(ESCAPE, unescapeSequence);
    case "NumericLiteral":
      return Number(node.value.replaceAll("_", ""));
    case "IdentifierName":
      if (KEYWORD_VALUES.has(node.value)) return KEYWORD_VALUES.get(node.value);
      return constants.has(node.value) ? constants.get(node.value) : COMPUTED;
    case "Group":
      return groupValue(node, constants);
    default:
      return COMPUTED;
  }
}

function groupValue({ value: bracket, children }: SyntaxNode, constants: Constants): unknown {
  if (bracket === "(") return literalValue(children, constants);
  const parts = splitAt(children, ",");
  if (bracket === "[") return parts.map((part) => literalValue(part, constants));

  const entries: [string, unknown][] = [];
  for (const [key, colon, ...value] of parts) {
    const name = key && propertyName(key);
    // A spread or a computed key could replace any other property.
    if (name === undefined || (colon && colon.value !== ":")) return COMPUTED;
    const isShorthand = key && !colon;
    entries.push([name, literalValue(isShorthand ? [key] : value, constants)]);
  }
  return Object.fromEntries(entries);
}

function propertyName(key: SyntaxNode): string | undefined {
  if (key.type === "IdentifierName") return key.value;
  if (key.type === "StringLiteral") return key.value.slice(1, -1).replace(ESCAPE, unescapeSequence);
  return undefined;
}

function unescapeSequence(
  _sequence: string,
  byte?: string,
  unit?: string,
  codePoint?: string,
  character = "",
): string {
  const digits = byte ?? unit ?? codePoint;
  if (digits) return String.fromCodePoint(Number.parseInt(digits, 16));
  return ESCAPED_CHARACTERS.get(character) ?? character;
}
