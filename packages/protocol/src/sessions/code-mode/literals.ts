import { isJsonObject } from "../../jsonl/json.js";
import { rawText, stringText } from "./strings.js";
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

/** The value that an expression spells out. Any part of it that does not is `COMPUTED`. */
export function literalValue(nodes: SyntaxNode[], constants: Constants): unknown {
  const terms = splitAt(nodes, "+").map((term) => termValue(term, constants));
  if (terms.length === 1) return terms[0];
  const isJoinedText = terms.length > 1 && terms.every((term) => typeof term === "string");
  return isJoinedText ? terms.join("") : COMPUTED;
}

/** Whether no part of a value is computed. */
export function isLiteral(value: unknown): boolean {
  if (Array.isArray(value) || isJsonObject(value)) return Object.values(value).every(isLiteral);
  return value !== COMPUTED;
}

function termValue(nodes: SyntaxNode[], constants: Constants): unknown {
  const last = nodes.at(-1);
  if (!last) return COMPUTED;
  if (nodes.length === 1) return nodeValue(last, constants);

  const prefixNodes = nodes.slice(0, -1);
  const prefix = prefixNodes.map((node) => node.value).join("");
  if (prefix === "String.raw" && last.type === "NoSubstitutionTemplate") return rawText(last.value);
  if (prefix === "-" && last.type === "NumericLiteral") return -numberValue(last);
  return COMPUTED;
}

function numberValue({ value }: SyntaxNode): number {
  return Number(value.replaceAll("_", ""));
}

function nodeValue(node: SyntaxNode, constants: Constants): unknown {
  switch (node.type) {
    case "StringLiteral":
    case "NoSubstitutionTemplate":
      return stringText(node.value) ?? COMPUTED;
    case "NumericLiteral":
      return numberValue(node);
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
  for (const property of parts) {
    const [key, colon, ...value] = property;
    const name = key && propertyName(key);
    const isShorthand = colon === undefined;
    // A spread or a computed key could replace any other property.
    if (name === undefined || (!isShorthand && colon.value !== ":")) return COMPUTED;
    entries.push([name, literalValue(isShorthand ? property : value, constants)]);
  }
  return Object.fromEntries(entries);
}

function propertyName(key: SyntaxNode): string | undefined {
  if (key.type === "IdentifierName") return key.value;
  if (key.type === "StringLiteral") return stringText(key.value);
  return undefined;
}
