import type { Scanner } from "./scanner.js";
import { readString, readVariable, text } from "./strings.js";
import type { Hashtable, Node } from "./tree.js";

/** Whether an expression starts here, and not a command. `7z` is a command, and `7kb` is not. */
export function startsExpression(scanner: Scanner): boolean {
  if (scanner.sees(/[$(@[{!,+'"\u2018-\u201e]|-(?![a-z])|-(b?not|join|[ci]?split)\b/iy))
    return true;
  const start = scanner.position;
  const isNumber = readNumber(scanner) && scanner.sees(/[\s!#%&()*+,./;<=>\]{|}-]|$/y);
  scanner.position = start;
  return Boolean(isNumber);
}

/** @param allowsComma False among a method's arguments, where a comma ends the expression. */
export function readExpression(scanner: Scanner, allowsComma = true): Node {
  const readOperand = allowsComma ? readList : readUnary;
  const start = scanner.position;
  const first = readOperand(scanner);
  const operands = [first];
  const operators: string[] = [];
  for (let operator = readOperator(scanner); operator; operator = readOperator(scanner)) {
    operators.push(operator.toLowerCase());
    operands.push(readOperand(scanner));
  }
  if (operators.length === 0) return first;
  return { type: "operation", operators, operands, start, end: scanner.position };
}

function readOperator(scanner: Scanner): string | undefined {
  scanner.skipSpaces();
  const comparison =
    /-[ci]?(eq|ne|[gl][te]|(not)?(like|match|contains|in)|replace|split)(?![a-z])/iy;
  const otherWord = /-(b?(and|x?or)|is(not)?|as|f|join|sh[lr])(?![a-z])/iy;
  // A symbol is no operator if it starts an assignment, a redirection or a parameter.
  const symbol = /\.\.|(\?\?|[+/%]|\*(?!>)|-(?![a-z]))(?!=)|\?(?!\?)|:/iy;
  return scanner.take(comparison) ?? scanner.take(otherWord) ?? scanner.take(symbol);
}

function readList(scanner: Scanner): Node {
  const first = readUnary(scanner);
  const items = [first];
  scanner.skipSpaces();
  while (scanner.take(",")) {
    items.push(readUnary(scanner));
    scanner.skipSpaces();
  }
  return items.length === 1 ? first : { type: "list", items };
}

export function readUnary(scanner: Scanner): Node {
  scanner.skipLines();
  scanner.descend();
  const start = scanner.position;
  const prefix = scanner.take(/-(b?not|join|[ci]?split)(?![a-z])|\+\+|--|[!,+-]/iy);
  let node = prefix ? readUnary(scanner) : readCastOrValue(scanner);
  const operator = prefix ?? scanner.take(/[ \t]*(\+\+|--)/y);
  if (operator) {
    const operators = [operator.trim().toLowerCase()];
    node = { type: "operation", operators, operands: [node], start, end: scanner.position };
  }
  scanner.depth -= 1;
  return node;
}

function readCastOrValue(scanner: Scanner): Node {
  const start = scanner.position;
  if (scanner.peek() !== "[") {
    const value = readValue(scanner) ?? readNumber(scanner) ?? scanner.fail();
    return readMembers(scanner, value, start);
  }
  const name = readTypeName(scanner);
  const hasOperand = scanner.sees(/[ \t]*([$(@[!\d'"]|-(\d|not\b|join\b|split\b))|\{/iy);
  if (hasOperand) {
    return { type: "type", name, operand: readUnary(scanner) };
  }
  return readMembers(scanner, { type: "type", name }, start);
}

/** Reads `[Name]`, with any type arguments. */
export function readTypeName(scanner: Scanner): string {
  const start = scanner.position;
  let open = 0;
  do {
    const bracket = scanner.take(/[\w.,+` ]*[[\]]/y) ?? scanner.fail("a type's name is not closed");
    open += bracket.endsWith("[") ? 1 : -1;
  } while (open > 0);
  return scanner.text.slice(start + 1, scanner.position - 1).trim();
}

function readNumber(scanner: Scanner): Node | undefined {
  const value = scanner.take(
    /(0x[\da-f]+|0b[01]+|(\d+(\.(?!\.)\d*)?|\.\d+)(e[+-]?\d+)?)(u?[lsy]|[dnu])?([kmgtp]b)?/iy,
  );
  return value ? text(value) : undefined;
}

/** Reads a value that is written the same in an expression and among a command's arguments. */
export function readValue(scanner: Scanner): Node | undefined {
  if (scanner.take(/[$@]?\(/y)) return scanner.statements.readGroup(scanner);
  if (scanner.take("@{")) return readHashtable(scanner);
  if (scanner.peek() === "{") return scanner.statements.readScriptBlock(scanner);
  return readVariable(scanner) ?? readString(scanner);
}

function readHashtable(scanner: Scanner): Hashtable {
  const entries: Hashtable["entries"] = [];
  while (!scanner.takeAfterLines("}")) {
    if (scanner.takeAfterLines(";")) continue;
    scanner.skipLines();
    const key = readName(scanner) ?? readUnary(scanner);
    scanner.expect("=");
    entries.push({ key, value: scanner.statements.readStatement(scanner) });
  }
  return { type: "hashtable", entries };
}

function readName(scanner: Scanner): Node | undefined {
  const name = scanner.take(/[\w\u00c0-\u1fff\u3040-\ud7ff]+/y);
  return name ? text(name) : undefined;
}

/** Reads the properties, method calls and indexes that follow a value, which began at `start`. */
export function readMembers(
  scanner: Scanner,
  value: Node,
  start: number,
  isArgument = false,
): Node {
  const depth = scanner.depth;
  // Among a command's arguments, a dot that is followed by a space is a word of its own.
  const access = isArgument ? /(\??\.(?!\.)|::)(?=\S)|\??\[/y : /\??\.(?!\.)|::|\??\[/y;
  let target = value;
  for (let operator = scanner.take(access); operator; operator = scanner.take(access)) {
    scanner.descend();
    if (operator.endsWith("[")) {
      const operands = [target, readExpression(scanner)];
      scanner.expect("]");
      target = { type: "operation", operators: ["["], operands, start, end: scanner.position };
    } else {
      scanner.skipLines();
      const name = readName(scanner) ?? readValue(scanner) ?? scanner.fail();
      const args = readMethodArguments(scanner);
      target = { type: "member", target, name, args, start, end: scanner.position };
    }
  }
  scanner.depth = depth;
  return target;
}

function readMethodArguments(scanner: Scanner): Node[] | undefined {
  if (scanner.peek() === "{") return [scanner.statements.readScriptBlock(scanner)];
  if (!scanner.take("(")) return undefined;
  const args: Node[] = [];
  if (scanner.takeAfterLines(")")) return args;
  do {
    args.push(readExpression(scanner, false));
  } while (scanner.takeAfterLines(","));
  scanner.expect(")");
  return args;
}
