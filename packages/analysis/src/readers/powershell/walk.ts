// Walks the tree. In PowerShell every statement has a value, so one function reads all nodes.

import { either, NOWHERE, stayIn } from "../../model/directory.js";
import { concatenate } from "../../model/words.js";
import { readAssignment, readVariable } from "./assignments.js";
import { blockValue, defineFunction, forEachItem } from "./blocks.js";
import { readCommand } from "./command.js";
import { evaluate, evaluateAll } from "./evaluate.js";
import { listValue } from "./lists.js";
import { readCast, readMember } from "./members.js";
import { readOperation } from "./operations.js";
import { readPipeline } from "./pipeline.js";
import { directoryOf, inBranch, inLoop, type Scope, sourceOf } from "./scope.js";
import type { Chain, Foreach, Group, Hashtable, If, Node, Try } from "./syntax/tree.js";
import { tableValue } from "./tables.js";
import {
  asWord,
  derivedValue,
  knownText,
  narrow,
  neverEmpty,
  noValue,
  textValue,
  type Value,
} from "./values.js";

/** The text of a value that depends on which statements run. */
const OUTPUT = "$(…)";

/** Other files reach this through `evaluate`. */
export function readNode(node: Node, scope: Scope): Value {
  switch (node.type) {
    case "text":
      scope.trace.countText(node.value.length);
      return textValue(node.value);
    case "template":
      return { items: [concatenate(node.parts.map((part) => asWord(evaluate(part, scope))))] };
    case "variable":
      return readVariable(node.name, scope);
    case "list":
      return listValue(
        node.items.map((item) => evaluate(item, scope)),
        scope,
      );
    case "group":
      return readGroup(node, scope);
    case "block":
      return blockValue(node, scope);
    case "hashtable":
      return readHashtable(node, scope);
    case "type":
      return readCast(node, scope);
    case "member":
      return readMember(node, scope);
    case "operation":
      return readOperation(node, scope);
    case "assignment":
      return readAssignment(node, scope);
    case "command":
      return readCommand(node, scope).output;
    case "pipeline":
      return readPipeline(node, scope);
    case "chain":
      return readChain(node, scope);
    case "if":
      return readIf(node, scope);
    case "foreach":
      return readForeach(node, scope);
    case "loop":
      narrowItem(scope);
      return inLoop(node, scope, (inside) => readBranches(node.parts, inside));
    case "try":
      return readTry(node, scope);
    case "function":
      return defineFunction(node, scope);
    case "parameters":
      // `runBlock` gives them their values.
      return noValue();
    case "jump":
      return node.value ? evaluate(node.value, scope) : noValue();
  }
}

/** An assignment prints nothing, unless parentheses make an expression of it. */
function readGroup({ body, start }: Group, scope: Scope): Value {
  const [only] = body;
  const value = only && body.length === 1 ? evaluate(only, scope) : evaluateAll(body, scope);
  const isArrayExpression = scope.source.startsWith("@(", start - 2);
  return isArrayExpression ? { items: value.items, isList: true } : value;
}

function readHashtable(node: Hashtable, scope: Scope): Value {
  const entries = new Map<string, Value>();
  const values: Value[] = [];
  for (const entry of node.entries) {
    const key = knownText(evaluate(entry.key, scope));
    const value = evaluate(entry.value, scope);
    values.push(value);
    if (key !== undefined) entries.set(key.toLowerCase(), value);
  }
  const areKeysKnown = entries.size === node.entries.length;
  return tableValue(values, areKeysKnown ? entries : undefined, scope);
}

function readChain({ pipelines, operators }: Chain, scope: Scope): Value {
  const { session } = scope;
  const values = [evaluate(pipelines[0] as Node, scope)];
  let { ok, failed } = session.location;
  for (const [index, operator] of operators.entries()) {
    const needsSuccess = operator === "&&";
    session.location = stayIn(needsSuccess ? ok : failed);
    inBranch(scope, (inside) => {
      values.push(evaluate(pipelines[index + 1] as Node, inside));
      const { location } = session;
      ok = needsSuccess ? location.ok : either(ok, location.ok);
      failed = needsSuccess ? either(failed, location.failed) : location.failed;
    });
  }
  session.location = { ok, failed };
  return derivedValue(OUTPUT, values);
}

/** After a condition, the item of a loop no longer stands for every file of a listing. */
function narrowItem({ session, itemVariable }: Scope): void {
  if (itemVariable === undefined) return;
  const value = session.variables.get(itemVariable);
  if (typeof value === "string") return;
  const isNarrowed = value.items.some((item) => narrow(item) !== item);
  if (isNarrowed) session.variables.update(itemVariable, { items: value.items.map(narrow) });
}

/** Every file of a listing passes `Test-Path $_`, so that condition picks none out. */
function onlyTestsExistence(condition: Node, scope: Scope): boolean {
  if (condition.type !== "group") return false;
  return /^\s*test-path\s+(-\w*path\s+)?\$\w+(\.fullname)?\s*$/i.test(sourceOf(condition, scope));
}

function readBranches(bodies: Node[][], scope: Scope): Value {
  const values = bodies.map((body) => inBranch(scope, (inside) => evaluateAll(body, inside)));
  return derivedValue(OUTPUT, values);
}

function readIf({ clauses, otherwise }: If, scope: Scope): Value {
  const { session } = scope;
  if (!clauses.every(({ condition }) => onlyTestsExistence(condition, scope))) narrowItem(scope);
  const values: Value[] = [];
  let end = NOWHERE;
  const readBody = (body: Node[]): void => {
    const start = directoryOf(scope);
    inBranch(scope, (inside) => {
      values.push(evaluateAll(body, inside));
      end = either(end, directoryOf(scope));
    });
    session.location = stayIn(start);
  };

  for (const [index, { condition, body }] of clauses.entries()) {
    // Only the first condition is sure to run.
    if (index === 0) evaluate(condition, { ...scope, isCondition: true });
    else inBranch(scope, (inside) => evaluate(condition, { ...inside, isCondition: true }));
    readBody(body);
  }
  readBody(otherwise);
  session.location = stayIn(end);
  return derivedValue(OUTPUT, values);
}

function readForeach({ variable, items, body }: Foreach, scope: Scope): Value {
  const value = evaluate(items, scope);
  // A loop over a variable that is not set has no rounds.
  const list = value.isList ? value.items : value.items.map(neverEmpty);
  return forEachItem(variable, list, body, scope, (inside) => evaluateAll(body, inside));
}

function readTry({ body, catches, cleanup }: Try, scope: Scope): Value {
  const { variables } = scope.session;
  // An error may end the body at any point.
  const value = variables.inBranch(() => evaluateAll(body, scope));
  return derivedValue(OUTPUT, [value, readBranches(catches, scope), evaluateAll(cleanup, scope)]);
}
