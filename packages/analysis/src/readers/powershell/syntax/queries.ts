// Questions about the syntax tree that need no values.
import type { Node } from "./tree.js";

/** The variables that change when a node is assigned to, such as `a` for `$a[0].b`. */
export function variablesIn(target: Node): string[] {
  switch (target.type) {
    case "variable":
      return [target.name];
    case "list":
      return target.items.flatMap(variablesIn);
    case "type":
      return target.operand ? variablesIn(target.operand) : [];
    case "member":
      return variablesIn(target.target);
    case "operation":
      return variablesIn(target.operands[0] as Node);
    default:
      return [];
  }
}

export function isIncrement(node: Node): boolean {
  return node.type === "operation" && /^(\+\+|--)$/.test(node.operators[0] ?? "");
}

/** Calls `visit` for each node in a part of the tree. */
export function forEachNode(tree: unknown, visit: (node: Node) => void): void {
  if (typeof tree !== "object" || tree === null) return;
  if ("type" in tree) visit(tree as Node);
  for (const child of Object.values(tree)) forEachNode(child, visit);
}
