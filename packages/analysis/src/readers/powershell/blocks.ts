// Script blocks, functions and loops over items. A block is read where it runs, with the variables
// of that moment. One that nothing in the line is seen to run is read at the end.
import { either, stayIn } from "../../model/directory.js";
import type { ShellWord } from "../../model/types.js";
import { anyWord, wordFrom } from "../../model/words.js";
import { argumentsValue, bindParameters } from "./binding.js";
import { evaluateAll } from "./evaluate.js";
import { elementsOf } from "./lists.js";
import { directoryOf, inBranch, inLoop, type Scope, sourceOf } from "./scope.js";
import type { FunctionDefinition, ScriptBlock } from "./syntax/tree.js";
import type { Argument } from "./values.js";
import { type Block, derivedValue, itemsOf, noValue, type Value } from "./values.js";

/** Loops over lists are read once for each item, up to this many times in all. */
const MAX_ROUNDS = 64;

export function blockValue(node: ScriptBlock, scope: Scope): Value & { block: Block } {
  const block = { node, source: scope.source, offset: scope.offset };
  scope.session.unread.set(node, block);
  return { items: [anyWord(`{${sourceOf(node, scope)}}`)], block };
}

export function defineFunction({ name, block }: FunctionDefinition, scope: Scope): Value {
  scope.trace.hasHarmlessSyntax = false;
  scope.session.functions.set(
    name.toLowerCase().replace(/^\w+:/, ""),
    blockValue(block, scope).block,
  );
  return noValue();
}

/** Reads a block that runs once. With no `args`, its parameters are not known. */
export function runBlock(block: Block, outer: Scope, args?: Argument[]): Value {
  const { node, source, offset } = block;
  const { unread, running, variables } = outer.session;
  if (running.has(node)) {
    // The block calls itself, with arguments that we do not follow.
    unread.set(node, block);
    return { items: [anyWord("$(…)")] };
  }
  const scope = { ...outer, source, offset, depth: outer.depth + 1 };
  scope.trace.enter(0, scope.depth);
  unread.delete(node);
  running.add(node);
  // Each block has an $args of its own.
  const outerArguments = variables.get("args");
  variables.update("args", argumentsValue(node.body, args, scope));
  const value = variables.inBranch(() => {
    bindParameters(node.body, args, scope);
    return evaluateAll(node.body, scope);
  });
  running.delete(node);
  variables.update("args", outerArguments);
  return value;
}

/** Reads the body of a loop for each item, which `variable` holds. `tree` is that body. */
export function forEachItem(
  variable: string,
  items: ShellWord[],
  tree: unknown,
  scope: Scope,
  read: (inside: Scope) => Value,
): Value {
  const { variables } = scope.session;
  const elements = elementsOf(items, scope) ?? items.map((item) => ({ items: [item] }));
  const isShort = elements.length > 0 && elements.length * scope.rounds <= MAX_ROUNDS;
  const each = isShort ? elements : [derivedValue(`$${variable}`, [{ items }])];
  const outer = { ...scope, rounds: scope.rounds * each.length, itemVariable: variable };
  const outerItem = variables.get(variable);

  const values = each.map((element) =>
    inLoop(tree, outer, (inside) => {
      variables.set(variable, element);
      return read(inside);
    }),
  );
  // A pipeline inside another has a $_ of its own.
  if (variable === "_" && typeof outerItem === "object") variables.update(variable, outerItem);
  const output = itemsOf(values);
  // An item that is not known may stand for many, so the output is then not the whole of it.
  const areKnown = itemsOf(each).every(({ known }) => known);
  return { items: areKnown ? output : output.map(asRepeated) };
}

function asRepeated(word: ShellWord): ShellWord {
  return word.known ? wordFrom([{ kind: "unknown", text: word.text }]) : word;
}

/** Reads a block that a cmdlet or a method may run for each of these items. */
export function runForEach(
  block: Block,
  items: ShellWord[],
  scope: Scope,
  args?: Argument[],
): Value {
  return forEachItem("_", items, block.node, scope, (inside) => runBlock(block, inside, args));
}

/** Reads the blocks that nothing was seen to run. They may have run at any point of the line. */
export function readRemainingBlocks(scope: Scope): void {
  const { session } = scope;
  const done = new Set<ScriptBlock>();
  const end = session.location;
  for (const [node, block] of session.unread) {
    if (done.has(node)) continue;
    done.add(node);
    session.variables.forgetAll();
    session.location = stayIn(either(session.processDirectory, directoryOf(scope)));
    inBranch(scope, (inside) => runBlock(block, inside));
  }
  session.location = end;
}
