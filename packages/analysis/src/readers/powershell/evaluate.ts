import { countNode, type Scope } from "./scope.js";
import type { Node } from "./syntax/tree.js";
import { combine, type Value } from "./values.js";

export function evaluate(node: Node, scope: Scope): Value {
  countNode(scope);
  return scope.readNode(node, scope);
}

export function evaluateAll(statements: Node[], scope: Scope): Value {
  const values: Value[] = [];
  for (const statement of statements) {
    const value = evaluate(statement, scope);
    if (statement.type !== "assignment") values.push(value);
  }
  return combine(values);
}
