import { readExpression, readMembers, readValue, startsExpression } from "./expressions.js";
import type { Scanner } from "./scanner.js";
import { readBareWord, text } from "./strings.js";
import type { Command, Node, Parameter, Stage } from "./tree.js";

/** Reads an assignment, or pipelines with `&&` and `||` between them. */
export function readChain(scanner: Scanner): Node {
  const first = readPipeline(scanner);
  const pipelines = [first];
  const operators: string[] = [];
  for (let operator = scanner.take(/&&|\|\|/y); operator; operator = scanner.take(/&&|\|\|/y)) {
    operators.push(operator);
    pipelines.push(readPipeline(scanner));
  }
  return operators.length === 0 ? first : { type: "chain", pipelines, operators };
}

function readPipeline(scanner: Scanner): Node {
  const first = readStage(scanner);
  const operator = scanner.take(/([+*/%-]|\?\?)?=/y);
  if (operator) {
    return {
      type: "assignment",
      target: first.node,
      operator,
      value: scanner.statements.readStatement(scanner),
    };
  }
  const stages = [first];
  while (scanner.takeAfterLines(/\|(?!\|)/y)) stages.push(readStage(scanner));
  const isPlain = stages.length === 1 && first.redirects.length === 0;
  return isPlain ? first.node : { type: "pipeline", stages };
}

function readStage(scanner: Scanner): Stage {
  scanner.skipLines();
  const redirects: Stage["redirects"] = [];
  if (!startsExpression(scanner)) return { node: readCommand(scanner, redirects), redirects };
  const node = readExpression(scanner);
  while (readRedirect(scanner, redirects)) scanner.skipSpaces();
  return { node, redirects };
}

function readRedirect(scanner: Scanner, redirects: Stage["redirects"]): boolean {
  if (scanner.take(/[2-6*]>&1/y)) return true;
  const operator = scanner.take(/[1-6*]?>>?/y);
  if (!operator) return false;
  redirects.push({ operator, target: readArgument(scanner) });
  return true;
}

function readCommand(scanner: Scanner, redirects: Stage["redirects"]): Command {
  const start = scanner.position;
  const operator = scanner.take(/&|\.(?=[\s$({'"])/y);
  scanner.skipSpaces();
  const nameStart = scanner.position;
  const name = readArgument(scanner);
  if (!operator && name.type !== "text") scanner.fail("a command's name holds a variable");
  const end = scanner.position;
  const spans = [{ start: nameStart, end }];
  const command: Command = { type: "command", name, args: [], spans, start, end };
  if (operator === ".") command.isDotSourced = true;
  while (!scanner.isAtEnd()) {
    const argumentStart = scanner.position;
    if (scanner.take(/--%(?=\s)/y)) readVerbatim(scanner, command);
    else if (!readRedirect(scanner, redirects)) {
      command.args.push(readParameter(scanner) ?? readArgumentList(scanner));
      spans.push({ start: argumentStart, end: scanner.position });
    }
    command.end = scanner.position;
  }
  return command;
}

/** After `--%`, the rest of the command goes to the program as typed, but for `%NAME%`. */
function readVerbatim(scanner: Scanner, command: Command): void {
  const rest = scanner.take(/([^\r\n|&"]|"[^\r\n"]*"?|&(?!&))*/y) ?? "";
  for (const [word] of rest.matchAll(/([^\s"]|"[^"]*"?)+/g)) {
    const pieces = word.replaceAll('"', "").split(/%(\w+)%/);
    const parts = pieces.map((piece, index): Node => {
      return index % 2 === 0 ? text(piece) : { type: "variable", name: `env:${piece}` };
    });
    command.args.push({ type: "template", parts });
  }
}

function readParameter(scanner: Scanner): Parameter | undefined {
  const start = scanner.position;
  // PowerShell also takes the typographic dashes, U+2013 to U+2015.
  const written = scanner.take(/[\u2013-\u2015-][a-z_?][^\s&(),;{|}.[:'"\u2018-\u201e]*/iy);
  if (!written || scanner.sees(/['"\u2018-\u201e]/y)) {
    scanner.position = start;
    return undefined;
  }
  const name = `-${written.slice(1)}`;
  if (!scanner.take(":")) return { type: "parameter", name };
  return { type: "parameter", name, value: readArgumentList(scanner) };
}

function readArgumentList(scanner: Scanner): Node {
  const first = readArgument(scanner);
  const items = [first];
  while (scanner.take(/[ \t]*,/y)) {
    scanner.skipLines();
    items.push(readArgument(scanner));
  }
  return items.length === 1 ? first : { type: "list", items };
}

export function readArgument(scanner: Scanner): Node {
  scanner.skipSpaces();
  const start = scanner.position;
  const splat = scanner.take(/@[\w:]+(?=[\s&),;|}]|$)/y);
  if (splat) return { type: "variable", name: splat.slice(1), isSplat: true };
  if (scanner.sees(/[<>\]]/y)) scanner.fail();
  if (scanner.take(/\.(?=[$'"])/y)) return text(".");
  const value = readValue(scanner);
  // A variable that runs on into other text, as in $dir\file, is only the start of a word.
  const runsOn = value?.type === "variable" && !scanner.sees(/[\s&(),;{|}.[]|::|$/y);
  if (value && !runsOn) return readMembers(scanner, value, start, true);
  scanner.position = start;
  return readBareWord(scanner);
}
