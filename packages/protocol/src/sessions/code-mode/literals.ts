import type { AnyNode, ObjectExpression, TaggedTemplateExpression } from "acorn";
import { isRecord } from "../../support/is-record.js";

/** Stands for a value that only running the script would give. */
const COMPUTED: unique symbol = Symbol("computed");

/** The values of the names that a script sets once, to a literal. */
export type Constants = ReadonlyMap<string, unknown>;

/** The value that an expression spells out. Any part of it that does not is `COMPUTED`. */
export function literalValue(node: AnyNode, constants: Constants = new Map()): unknown {
  switch (node.type) {
    case "Literal":
      return node.regex || node.bigint ? COMPUTED : node.value;
    case "Identifier":
      if (node.name === "undefined") return undefined;
      return constants.has(node.name) ? constants.get(node.name) : COMPUTED;
    case "TemplateLiteral":
      return node.expressions.length === 0 ? node.quasis[0]?.value.cooked : COMPUTED;
    case "TaggedTemplateExpression":
      return rawText(node);
    case "UnaryExpression": {
      const operand = literalValue(node.argument, constants);
      return node.operator === "-" && typeof operand === "number" ? -operand : COMPUTED;
    }
    case "BinaryExpression": {
      const left = literalValue(node.left, constants);
      const right = literalValue(node.right, constants);
      const joinsText = typeof left === "string" && typeof right === "string";
      return node.operator === "+" && joinsText ? left + right : COMPUTED;
    }
    case "ArrayExpression":
      return node.elements.map((element) => element && literalValue(element, constants));
    case "ObjectExpression":
      return objectValue(node, constants);
    default:
      return COMPUTED;
  }
}

/** Whether no part of a value is computed. */
export function isLiteral(value: unknown): boolean {
  if (Array.isArray(value) || isRecord(value)) return Object.values(value).every(isLiteral);
  return value !== COMPUTED;
}

/** The name after the dot or between the brackets of `a.b` or `a["b"]`, if it is spelled out. */
export function memberName(node: AnyNode): string | undefined {
  if (node.type !== "MemberExpression") return undefined;
  return keyName(node.property, node.computed);
}

export function isName(node: AnyNode, name: string): boolean {
  return node.type === "Identifier" && node.name === name;
}

function keyName(key: AnyNode, isComputed: boolean): string | undefined {
  const name = key.type === "Identifier" && !isComputed ? key.name : literalValue(key);
  return typeof name === "string" ? name : undefined;
}

function rawText({ tag, quasi }: TaggedTemplateExpression): unknown {
  const isStringRaw =
    tag.type === "MemberExpression" && isName(tag.object, "String") && memberName(tag) === "raw";
  return isStringRaw && quasi.expressions.length === 0 ? quasi.quasis[0]?.value.raw : COMPUTED;
}

function objectValue({ properties }: ObjectExpression, constants: Constants): unknown {
  const entries: [string, unknown][] = [];
  for (const property of properties) {
    // A spread or a computed key could replace any other property.
    if (property.type === "SpreadElement") return COMPUTED;
    const name = keyName(property.key, property.computed);
    if (name === undefined) return COMPUTED;
    entries.push([name, literalValue(property.value, constants)]);
  }
  return Object.fromEntries(entries);
}
