import { asFields } from "../fields.js";
import {
  hookToolName,
  SHELL_CALL_FIELDS,
  SHELL_TOOL,
  type ToolRequest,
  toolRequest,
} from "../tool-requests.js";
import { type Constants, isLiteral, literalValue } from "./literals.js";
import { readSyntax, type SyntaxNode, splitAt } from "./tokens.js";

/** A place in a script that calls a tool. */
export interface CallSite {
  /** The tool's name for hooks. It is absent when the script picks the tool as it runs. */
  tool?: string;
  /** It is absent when the script computes the arguments. */
  request?: ToolRequest;
  /** Whether a branch, a loop or a function comes before the site, so that it may never be run. */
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
  args: SyntaxNode[];
  isConditional: boolean;
}

/** Each item is compared with each site. A real script has a few dozen sites at the most. */
const MAX_CALL_SITES = 1000;
/** A script that cannot be read counts as one site, about which nothing is known. */
const UNREADABLE: ScriptOutline = { sites: [{ isConditional: false }], isConcurrent: false };
const BRANCHING = new Set("if for while switch catch function => ? && || ??".split(" "));
const DECLARING = new Set(["const", "let", "var"]);

/** Finds the calls of `tools.NAME(…)` in a code-mode script, without running any of it. */
export function outlineScript(source: string): ScriptOutline {
  const nodes = readSyntax(source);
  if (!nodes) return UNREADABLE;

  const walker = new ScriptWalker();
  walker.walk(nodes, false);
  if (walker.toolUses.length > MAX_CALL_SITES) return UNREADABLE;
  const constants = walker.constants();
  const sites = walker.toolUses.map((use) => callSite(use, constants));
  return { sites, isConcurrent: walker.mentions("Promise") };
}

function callSite({ name, args, isConditional }: ToolUse, constants: Constants): CallSite {
  if (name === undefined) return { isConditional };
  // A script joins a namespace to its tool with two underscores. Hooks get those only for MCP.
  const tool = hookToolName(name.startsWith("mcp__") ? name : name.replace("__", ""));
  const [first] = splitAt(args, ",");
  const value = first ? literalValue(first, constants) : {};

  // A command can be read even if something beside the point, such as its timeout, is computed.
  let needed = value;
  if (tool === SHELL_TOOL) needed = SHELL_CALL_FIELDS.map((key) => asFields(value)[key]);
  if (!isLiteral(needed)) return { tool, isConditional };
  return { tool, request: toolRequest(tool, value), isConditional };
}

class ScriptWalker {
  readonly toolUses: ToolUse[] = [];
  readonly #initialisers = new Map<string, SyntaxNode[]>();
  /** How often each name appears outside the arguments of tools. */
  readonly #mentions = new Map<string, number>();
  #sawBranch = false;

  walk(nodes: SyntaxNode[], inArguments: boolean): void {
    let toolArguments: SyntaxNode[] | undefined;
    for (const [index, node] of nodes.entries()) {
      if (BRANCHING.has(node.value)) this.#sawBranch = true;
      if (node.type === "Group") {
        this.walk(node.children, inArguments || node.children === toolArguments);
      } else if (node.value === "tools" && isGlobalName(nodes, index)) {
        toolArguments = this.#addToolUse(nodes.slice(index + 1, index + 4));
      } else if (mayReachToolsUnseen(nodes, index)) {
        this.#addToolUse([]);
      } else if (node.type === "IdentifierName" && !inArguments) {
        this.#addMention(nodes, index);
      }
    }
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
      if (this.#mentions.get(name) !== 1) continue;
      constants.set(name, literalValue(initialiser, new Map()));
    }
    return constants;
  }

  /** Takes the nodes after `tools`, and returns the arguments if they make a plain call. */
  #addToolUse([first, second, third]: SyntaxNode[]): SyntaxNode[] {
    const use: ToolUse = { args: [], isConditional: this.#sawBranch };
    if (first?.value === "." && third?.value === "(") {
      use.name = second?.value;
      use.args = third.children;
    } else if (first?.value === "[" && second?.value === "(") {
      const name = literalValue(first.children, new Map());
      use.name = typeof name === "string" ? name : undefined;
      use.args = second.children;
    }
    this.toolUses.push(use);
    return use.args;
  }

  #addMention(nodes: SyntaxNode[], index: number): void {
    if (isPropertyName(nodes, index)) return;
    const name = nodes[index]?.value ?? "";
    this.#mentions.set(name, (this.#mentions.get(name) ?? 0) + 1);

    const isDeclared = DECLARING.has(nodes[index - 1]?.value ?? "");
    if (isDeclared && nodes[index + 1]?.value === "=") {
      this.#initialisers.set(name, expressionAt(nodes, index + 2));
    }
  }
}

/** Whether a name is that of a property, as in `x.name` and `{ name: x }`, and no variable. */
function isPropertyName(nodes: SyntaxNode[], index: number): boolean {
  const before = nodes[index - 1]?.value;
  if (before === "." || before === "?.") return true;
  const startsEntry = before === undefined || before === ",";
  return startsEntry && nodes[index + 1]?.value === ":";
}

/** Whether a name stands alone, or is taken from `globalThis`. */
function isGlobalName(nodes: SyntaxNode[], index: number): boolean {
  const isOfGlobalThis =
    nodes[index - 1]?.value === "." && nodes[index - 2]?.value === "globalThis";
  return isOfGlobalThis || !isPropertyName(nodes, index);
}

/** Whether this name runs code from a string, or hands on the object that holds `tools`. */
function mayReachToolsUnseen(nodes: SyntaxNode[], index: number): boolean {
  const name = nodes[index]?.value;
  if (name === "globalThis") return nodes[index + 1]?.value !== ".";
  return (name === "eval" || name === "Function") && isGlobalName(nodes, index);
}

/** The nodes from `start` to the end of their statement, which may lack its semicolon. */
function expressionAt(nodes: SyntaxNode[], start: number): SyntaxNode[] {
  const expression: SyntaxNode[] = [];
  for (let index = start; index < nodes.length; index++) {
    const node = nodes[index] as SyntaxNode;
    const followsValue = index > start && nodes[index - 1]?.type !== "Punctuator";
    const startsStatement = node.startsLine && node.type === "IdentifierName" && followsValue;
    if (startsStatement || DECLARING.has(node.value) || /^[;,]$/.test(node.value)) break;
    expression.push(node);
  }
  return expression;
}
