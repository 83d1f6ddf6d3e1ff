import { readExpression, readTypeName, readUnary } from "./expressions.js";
import { readArgument, readChain } from "./pipelines.js";
import { Scanner } from "./scanner.js";
import { readVariable } from "./strings.js";
import type { Group, If, Node, ParameterList, Script, ScriptBlock } from "./tree.js";

/** Reads PowerShell text into a tree. Text that it cannot read ends the script with an `error`. */
export function parsePowerShell(code: string): Script {
  const body: Node[] = [];
  try {
    readStatements(new Scanner(code, { readStatement, readGroup, readScriptBlock }), "", body);
    return { body };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { body, error: error.message };
  }
}

/** Reads statements up to and with the closing bracket. An empty `closer` is the end of the text. */
function readStatements(scanner: Scanner, closer: string, body: Node[] = []): Node[] {
  for (;;) {
    scanner.skipLines();
    if (scanner.peek() === closer) break;
    if (scanner.take(";")) continue;
    body.push(readStatement(scanner));
    // A trailing & runs the statement as a background job.
    scanner.take(/&(?!&)/y);
  }
  scanner.position += closer.length;
  return body;
}

/** Reads the rest of a group, after its opening parenthesis. */
function readGroup(scanner: Scanner): Group {
  const start = scanner.position;
  const body = readStatements(scanner, ")");
  return { type: "group", body, start, end: scanner.position - 1 };
}

function readScriptBlock(scanner: Scanner): ScriptBlock {
  scanner.expect("{");
  const start = scanner.position;
  const body = readStatements(scanner, "}");
  return { type: "block", body, start, end: scanner.position - 1 };
}

function readBody(scanner: Scanner): Node[] {
  return readScriptBlock(scanner).body;
}

function readCondition(scanner: Scanner): Node {
  scanner.expect("(");
  return readGroup(scanner);
}

function readStatement(scanner: Scanner): Node {
  scanner.skipLines();
  scanner.descend();
  // A loop's label and the attributes of a param block change nothing that we follow.
  scanner.take(/:\w+\s+(?=(for|foreach|while|do|switch)\b)|\[CmdletBinding\([^()]*\)\]\s*/iy);
  const start = scanner.position;
  const word = scanner.take(/[a-z]+(?=[\s&();{|}]|$)/iy);
  let statement = word ? readAfterKeyword(scanner, word.toLowerCase()) : undefined;
  if (!statement) {
    scanner.position = start;
    statement = readChain(scanner);
    if (statement.type !== "assignment" && !scanner.isAtEnd()) scanner.fail();
  }
  scanner.depth -= 1;
  return statement;
}

/** Returns undefined if the word is no keyword. */
function readAfterKeyword(scanner: Scanner, keyword: string): Node | undefined {
  switch (keyword) {
    case "if":
      return readIf(scanner);
    case "foreach":
      return readForeach(scanner);
    case "for":
    case "while":
      return { type: "loop", parts: [[readCondition(scanner)], readBody(scanner)] };
    case "do":
      return readDo(scanner);
    case "switch":
      return readSwitch(scanner);
    case "try":
      return readTry(scanner);
    case "trap":
      return { type: "loop", parts: [readHandler(scanner)] };
    case "begin":
    case "process":
    case "end":
      return scanner.sees(/\s*\{/y) ? { type: "loop", parts: [readBody(scanner)] } : undefined;
    case "function":
    case "filter":
      return readFunction(scanner);
    case "param":
      return scanner.takeAfterLines("(") ? readParameters(scanner) : undefined;
    case "return":
    case "throw":
    case "exit":
    case "break":
    case "continue":
      return readJump(scanner);
    case "class":
    case "enum":
    case "using":
    case "data":
    case "else":
    case "elseif":
    case "catch":
    case "finally":
      return scanner.fail(`unexpected "${keyword}"`);
    default:
      return undefined;
  }
}

function readJump(scanner: Scanner): Node {
  const hasValue = !scanner.isAtEnd() || scanner.peek() === "&";
  return { type: "jump", value: hasValue ? readChain(scanner) : undefined };
}

function readIf(scanner: Scanner): Node {
  const clauses: If["clauses"] = [];
  do {
    clauses.push({ condition: readCondition(scanner), body: readBody(scanner) });
  } while (scanner.takeAfterLines(/elseif\b/iy));
  const otherwise = scanner.takeAfterLines(/else\b/iy) ? readBody(scanner) : [];
  return { type: "if", clauses, otherwise };
}

function readForeach(scanner: Scanner): Node {
  scanner.expect("(");
  scanner.skipLines();
  const { name } = readVariable(scanner) ?? scanner.fail();
  if (!scanner.takeAfterLines(/in\b/iy)) scanner.fail('"in" is missing');
  const items = readGroup(scanner);
  return { type: "foreach", variable: name, items, body: readBody(scanner) };
}

function readDo(scanner: Scanner): Node {
  const body = readBody(scanner);
  if (!scanner.takeAfterLines(/while|until/iy)) scanner.fail('"while" or "until" is missing');
  return { type: "loop", parts: [body, [readCondition(scanner)]] };
}

function readSwitch(scanner: Scanner): Node {
  scanner.take(/(\s+-(regex|wildcard|exact|casesensitive))*/iy);
  const parts = [[readCondition(scanner)]];
  scanner.expect("{");
  while (!scanner.takeAfterLines("}")) {
    if (scanner.takeAfterLines(";")) continue;
    scanner.skipLines();
    parts.push([readArgument(scanner)], readBody(scanner));
  }
  return { type: "loop", parts };
}

function readTry(scanner: Scanner): Node {
  const body = readBody(scanner);
  const catches: Node[][] = [];
  while (scanner.takeAfterLines(/catch\b/iy)) catches.push(readHandler(scanner));
  const cleanup = scanner.takeAfterLines(/finally\b/iy) ? readBody(scanner) : [];
  return { type: "try", body, catches, cleanup };
}

/** Reads the body of a `catch` or a `trap`, past the types of error that it handles. */
function readHandler(scanner: Scanner): Node[] {
  scanner.take(/[\w\s.,[\]]*/y);
  return readBody(scanner);
}

function readFunction(scanner: Scanner): Node {
  const name = scanner.takeAfterLines(/[^\s(){};]+/y) ?? scanner.fail();
  const parameters = scanner.takeAfterLines("(") ? readParameters(scanner) : undefined;
  const block = readScriptBlock(scanner);
  if (parameters) block.body.unshift(parameters);
  return { type: "function", name, block };
}

/** Reads the rest of a list of parameters, after its opening parenthesis. */
function readParameters(scanner: Scanner): ParameterList {
  const parameters: ParameterList["parameters"] = [];
  while (!scanner.takeAfterLines(")")) {
    skipAttributes(scanner);
    const variable = readUnary(scanner);
    if (variable.type !== "variable") scanner.fail("a parameter's name is missing");
    const initial = scanner.takeAfterLines("=") ? readExpression(scanner, false) : undefined;
    parameters.push({ name: variable.name, initial });
    scanner.takeAfterLines(",");
  }
  return { type: "parameters", parameters };
}

/** Skips a parameter's types and attributes. One that holds a script block is not read. */
function skipAttributes(scanner: Scanner): void {
  scanner.skipLines();
  while (scanner.peek() === "[") {
    if (!scanner.take(/\[[\w.]+\([^(){}]*\)\]/y)) readTypeName(scanner);
    scanner.skipLines();
  }
}
