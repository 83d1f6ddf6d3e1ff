import tokenize, { type Token } from "js-tokens";

/** A token of a script, or a pair of brackets with all that is between them. */
export interface SyntaxNode {
  type: Token["type"] | "Group";
  /** The token's text. For a group it is the opening bracket. */
  value: string;
  children: SyntaxNode[];
  startsLine: boolean;
}

/** Real scripts nest a few levels. The limit keeps the functions that walk them within the stack. */
const MAX_NESTING = 100;
const OPENING = new Set(["(", "[", "{"]);
const CLOSING = new Set([")", "]", "}"]);

/** Splits JavaScript into tokens, grouped by brackets. Returns undefined if it cannot. */
export function readSyntax(source: string): SyntaxNode[] | undefined {
  try {
    return groupTokens(tokenize(source));
  } catch (error) {
    // The tokenizer's patterns run out of stack on a token of many megabytes.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function groupTokens(tokens: Iterable<Token>): SyntaxNode[] | undefined {
  const outerLevels: SyntaxNode[][] = [];
  let level: SyntaxNode[] | undefined = [];
  for (const node of significantNodes(tokens)) {
    if (CLOSING.has(node.value)) {
      level = outerLevels.pop();
    } else if (OPENING.has(node.value)) {
      level.push({ ...node, type: "Group" });
      outerLevels.push(level);
      level = node.children;
    } else {
      level.push(node);
    }
    if (!level || outerLevels.length > MAX_NESTING) return undefined;
  }
  return outerLevels.length === 0 ? level : undefined;
}

function* significantNodes(tokens: Iterable<Token>): Generator<SyntaxNode> {
  let startsLine = true;
  for (const { type, value } of tokens) {
    if (type === "LineTerminatorSequence") {
      startsLine = true;
    } else if (type !== "WhiteSpace" && !type.endsWith("Comment")) {
      yield { type, value, children: [], startsLine };
      startsLine = false;
    }
  }
}

/** Splits nodes at a separator. A separator at the end adds no empty part. */
export function splitAt(nodes: SyntaxNode[], separator: string): SyntaxNode[][] {
  const parts: SyntaxNode[][] = [];
  let part: SyntaxNode[] = [];
  for (const node of nodes) {
    if (node.value === separator) {
      parts.push(part);
      part = [];
    } else {
      part.push(node);
    }
  }
  if (part.length > 0) parts.push(part);
  return parts;
}
