import { type AnyNode, type CallExpression, type Options, parse } from "acorn";
import { asFields } from "../fields.js";
import {
  hookToolName,
  SHELL_CALL_FIELDS,
  SHELL_TOOL,
  type ToolRequest,
  toolRequest,
} from "../tool-requests.js";
import { type Constants, isLiteral, isName, literalValue, memberName } from "./literals.js";

/** A place in a script that calls a tool. */
export interface CallSite {
  /** The tool's name for hooks. It is absent when the script picks the tool as it runs. */
  tool?: string;
  /** It is absent when the script computes the arguments. */
  request?: ToolRequest;
  /** Whether the site may never be run: it is in a branch, loop or function, or follows an exit. */
  isConditional: boolean;
}

/** What the text of a script shows. */
export interface ScriptOutline {
  /** In the order in which they are written. */
  sites: CallSite[];
  /** Whether its calls may overlap, so that one that fails does not stop the later ones. */
  isConcurrent: boolean;
}

interface ToolUse {
  name?: string;
  argument?: AnyNode;
  isConditional: boolean;
}

/** Where in the script a node lies. */
interface Place {
  isConditional: boolean;
  isToolArgument: boolean;
}

const SYNTAX: Options = {
  ecmaVersion: "latest",
  sourceType: "module",
  allowReturnOutsideFunction: true,
};
/** Each item is compared with each site. A real script has a few dozen sites at the most. */
const MAX_CALL_SITES = 1000;
/** A script that cannot be read counts as one site, about which nothing is known. */
const UNREADABLE: ScriptOutline = { sites: [{ isConditional: false }], isConcurrent: false };
/** The types of the nodes whose parts may run once, often or never. */
const BRANCHING = /^(If|For|While|DoWhile|Switch|Catch|Conditional|Logical|Function|Arrow)/;
/** With these names a script can reach a tool in a way that its text does not show. */
const WAYS_TO_TOOLS = new Set(["tools", "globalThis", "eval", "Function"]);

/** Finds the calls of `tools.NAME(…)` in a code-mode script, without running any of it. */
export function outlineScript(source: string): ScriptOutline {
  try {
    const walker = new ScriptWalker();
    walker.walk(parse(source, SYNTAX), { isConditional: false, isToolArgument: false });
    if (walker.toolUses.length > MAX_CALL_SITES) return UNREADABLE;
    const constants = walker.constants();
    const sites = walker.toolUses.map((use) => callSite(use, constants));
    return { sites, isConcurrent: walker.mentions("Promise") };
  } catch (error) {
    // A RangeError says that the script nests deeper than the stack allows.
    if (error instanceof SyntaxError || error instanceof RangeError) return UNREADABLE;
    throw error;
  }
}

function callSite({ name, argument, isConditional }: ToolUse, constants: Constants): CallSite {
  if (name === undefined) return { isConditional };
  // A script joins a namespace to its tool with two underscores. Hooks get those only for MCP.
  const tool = hookToolName(name.startsWith("mcp__") ? name : name.replace("__", ""));
  const value = argument ? literalValue(argument, constants) : {};

  // A command can be read even if something beside the point, such as its timeout, is computed.
  let needed = value;
  if (tool === SHELL_TOOL) needed = SHELL_CALL_FIELDS.map((key) => asFields(value)[key]);
  if (!isLiteral(needed)) return { tool, isConditional };
  return { tool, request: toolRequest(tool, value), isConditional };
}

class ScriptWalker {
  readonly toolUses: ToolUse[] = [];
  readonly #initialisers = new Map<string, AnyNode>();
  /** How often each name appears outside the arguments of tools. */
  readonly #mentions = new Map<string, number>();
  #mayHaveEnded = false;

  walk(node: AnyNode, outer: Place): void {
    const isConditional = outer.isConditional || this.#mayHaveEnded || BRANCHING.test(node.type);
    const place = { ...outer, isConditional };
    const variable = variableName(node);
    if (variable !== undefined) {
      this.#addMention(variable, place);
    } else if (node.type === "CallExpression" && isToolCall(node)) {
      const [argument] = node.arguments;
      this.toolUses.push({ name: memberName(node.callee), argument, isConditional });
      for (const child of node.arguments) this.walk(child, { ...place, isToolArgument: true });
    } else {
      for (const child of childrenOf(node)) this.walk(child, place);
    }

    if (node.type === "VariableDeclarator" && node.id.type === "Identifier" && node.init) {
      this.#initialisers.set(node.id.name, node.init);
    }
    if (endsScript(node)) this.#mayHaveEnded = true;
  }

  mentions(name: string): boolean {
    return this.#mentions.has(name);
  }

  /**
   * A name counts as a constant if it appears only in its declaration and in the arguments of
   * tools. Then nothing assigns to it, changes its value or hides it with another of that name.
   */
  constants(): Constants {
    const constants = new Map<string, unknown>();
    for (const [name, initialiser] of this.#initialisers) {
      if (this.#mentions.get(name) === 1) constants.set(name, literalValue(initialiser));
    }
    return constants;
  }

  #addMention(name: string, { isConditional, isToolArgument }: Place): void {
    if (WAYS_TO_TOOLS.has(name)) this.toolUses.push({ isConditional });
    if (!isToolArgument) this.#mentions.set(name, (this.#mentions.get(name) ?? 0) + 1);
  }
}

/** The variable that a node names, as `x` and `globalThis.x` do. */
function variableName(node: AnyNode): string | undefined {
  if (node.type === "Identifier") return node.name;
  const isGlobal =
    node.type === "MemberExpression" && !node.computed && isName(node.object, "globalThis");
  return isGlobal ? memberName(node) : undefined;
}

function isToolCall({ callee }: CallExpression): boolean {
  return callee.type === "MemberExpression" && variableName(callee.object) === "tools";
}

function endsScript(node: AnyNode): boolean {
  if (node.type === "CallExpression") return isName(node.callee, "exit");
  return node.type === "ReturnStatement" || node.type === "ThrowStatement";
}

/** The nodes directly below one, in their order, without the names of properties. */
function childrenOf(node: AnyNode): AnyNode[] {
  if (node.type === "MemberExpression" && !node.computed) return [node.object];
  if (node.type === "Property" && !node.computed) return [node.value];
  const children: AnyNode[] = Object.values(node)
    .flat()
    .filter((value) => typeof value?.type === "string");
  return children.sort((first, second) => first.start - second.start);
}
