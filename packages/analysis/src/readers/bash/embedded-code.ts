// Finds the code inside words: substitutions, and quoted text that the shell evaluates anyway.

import {
  type ArithmeticCommandExpansion,
  type CommandExpansionPart,
  forEachChild,
  type ParameterExpansionPart,
  type ProcessSubstitutionPart,
  type SyntaxNode,
} from "unbash";
import type { Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import { concatenate, isLiteral, literal, piecesOf, textOf } from "../../model/words.js";
import { assign } from "./assign.js";
import { reportHiddenCode, SUBSTITUTION } from "./hidden-code.js";
import { inBranch, inSubshell, type Scope, sourceOf } from "./scope.js";
import { variablesExpandedIn } from "./syntax.js";
import { walk } from "./walk.js";

type Substitution = CommandExpansionPart | ProcessSubstitutionPart | ArithmeticCommandExpansion;

/**
 * How the shell treats quoted text at some place. It is `data` in most. In the `operand` of
 * `${name:-…}`, single quotes may be plain characters. In `arithmetic`, no quoting protects it.
 */
type Quoting = "data" | "operand" | "arithmetic";

const ARITHMETIC_TEST = /^-(eq|ne|lt|le|gt|ge|v|R)$/;
/** As in `'a[$(command)]'` or `a[\$(command)]`, and unlike `${a[$(command)]}`, which is read. */
const QUOTED_CODE_IN_INDEX = /(?<![\w{#!])\w+\[[^\]\n]{0,200}(\$\\?\(|`)/;

/** Reads the commands of a substitution, and returns what is known of its value. */
export function readSubstitution(node: Substitution, scope: Scope): Piece[] {
  const { trace } = scope;
  const { text, script } = node;
  const stdout: ShellWord[] = [];
  const inside: Scope = { ...scope, depth: scope.depth + 1, stdout };
  // What the command writes to `>(…)` may be its own input, as it is for `tee`.
  if (text.startsWith(">")) inside.stdin = { kind: "pipe", from: scope.stdin.from };
  trace.enter(text.length, inside.depth);

  const firstCommand = trace.commands.length;
  if (script) inSubshell(inside, (subshell) => walk(script, subshell));
  else trace.cannotTell(text, "a substitution could not be read");
  const from = trace.commands.slice(firstCommand);
  const output = concatenate(stdout);
  if (node.type === "ProcessSubstitution") {
    const isSpeltOut = output.known && output.text !== "" && text.startsWith("<");
    return [
      { kind: "unknown", text, isPipe: true, from, ...(isSpeltOut && { content: output.text }) },
    ];
  }

  const pieces = piecesOf(output);
  // An unknown piece with no text stands for output of which the line says nothing.
  if (!script || pieces.some((piece) => piece.kind === "unknown" && piece.text === "")) {
    return [{ kind: "unknown", text, mayBeUnset: true, from }];
  }
  // A record can only describe output that is not known, so show the substitution as written.
  const value = withoutFinalNewlines(pieces);
  return value.map((piece) => {
    const isDescribed =
      piece.kind === "found" ||
      (piece.kind === "unknown" && piece.isPlain) ||
      (piece.kind === "folder" && piece.of !== undefined && value.length === 1);
    return isDescribed ? { ...piece, text } : piece;
  });
}

function withoutFinalNewlines(pieces: Piece[]): Piece[] {
  const end = pieces.findLastIndex((piece) => !isLiteral(piece)) + 1;
  const tail = textOf(pieces.slice(end));
  let length = tail.length;
  while (tail.charAt(length - 1) === "\n") length--;
  if (length === 0 && end > 0) return pieces.slice(0, end);
  return [...pieces.slice(0, end), literal(tail.slice(0, length))];
}

/** Reads the code in a part of the syntax tree whose value is not needed. */
export function scanForCode(node: SyntaxNode, scope: Scope, quoting: Quoting = "data"): void {
  switch (node.type) {
    case "CommandExpansion":
    case "ProcessSubstitution":
    case "ArithmeticCommandExpansion":
      readSubstitution(node, scope);
      return;
    case "ArithmeticExpansion":
    case "ArithmeticCommand":
      checkPosixSyntax(node, scope);
      if (node.expression) scanArithmetic(node.expression, scope);
      return;
    case "ParameterExpansion":
      scanParameter(node, scope, quoting);
      return;
    case "TestCommand":
      checkPosixSyntax(node, scope);
      for (const name of variablesExpandedIn(sourceOf(node, scope))) {
        scope.trace.testedVariables.add(name);
      }
      break;
    case "TestUnary":
    case "TestBinary":
      if (!ARITHMETIC_TEST.test(node.operator)) break;
      forEachChild(node, (child) => scanArithmetic(child, scope));
      return;
    default:
      if (hidesCode(node, quoting)) reportHiddenCode(sourceOf(node, scope), scope);
  }
  forEachChild(node, (child) => scanForCode(child, scope, quoting));
}

function hidesCode(node: SyntaxNode, quoting: Quoting): boolean {
  switch (node.type) {
    case "SingleQuoted":
    case "AnsiCQuoted":
      return quoting !== "data" && SUBSTITUTION.test(node.value);
    case "Literal":
      return quoting === "arithmetic" && SUBSTITUTION.test(node.value);
    case "Word":
    case "ArithmeticWord":
      return quoting === "arithmetic" && !node.parts && SUBSTITUTION.test(node.value);
    default:
      return false;
  }
}

/** Reads an arithmetic expression or an array's index, which may assign any variable that it names. */
export function scanArithmetic(node: SyntaxNode, scope: Scope): void {
  const text = sourceOf(node, scope);
  scope.trace.countText(text.length);
  // The value of a variable is evaluated in turn, and may come from a file.
  const usesVariableOrOutput = /[A-Za-z_`]|\$[^?#$]/.test(text);
  if (usesVariableOrOutput) {
    scope.trace.hasHarmlessSyntax = false;
    if (mayReachCode(text, scope)) reportHiddenCode(text, scope);
  }
  scanForCode(node, scope, "arithmetic");
  const mayAssign = /(?<![=!])=(?!=)|\+\+|--/.test(text);
  if (!mayAssign) return;
  const bareNames = text.match(/(?<![$\w])[A-Za-z_]\w*/g) ?? [];
  for (const name of bareNames) assign(name, undefined, scope);
}

/** Whether a variable in some arithmetic may hold quoted code, by whatever way it got there. */
function mayReachCode(arithmetic: string, { trace, variables }: Scope): boolean {
  trace.hasCodeInIndex ??= QUOTED_CODE_IN_INDEX.test(trace.line);
  if (trace.hasCodeInIndex) return true;
  return (arithmetic.match(/\w+/g) ?? []).some((name) => {
    const value = variables.get(name);
    if (typeof value === "string") return false;
    const text = textOf(value.pieces.filter(isLiteral));
    trace.countText(text.length);
    return SUBSTITUTION.test(text);
  });
}

function scanParameter(node: ParameterExpansionPart, scope: Scope, quoting: Quoting): void {
  const { index, operation, parameter, prefix, text } = node;
  if (prefix === "!") {
    scope.trace.hasHarmlessSyntax = false;
    if (mayReachCode(parameter, scope)) reportHiddenCode(text, scope);
  }
  if (index) scanArithmetic(index, scope);
  if (!operation) return;

  if (operation.type === "Slice") {
    forEachChild(operation, (child) => scanArithmetic(child, scope));
    return;
  }
  if (operation.type === "Unknown") {
    scope.trace.hasHarmlessSyntax = false;
    // As in zsh's `${(e)name}`, `${~name}` and `${name::=value}`.
    const evaluatesOrAssigns = /^\$\{(\([^)]*[eP%]|~)|::?=/.test(text);
    if (SUBSTITUTION.test(text) || evaluatesOrAssigns) reportHiddenCode(text, scope);
  }
  // `${name@P}` expands the value as a prompt, which runs any substitution in it.
  if (operation.type === "Transform" && operation.operand.value === "P")
    reportHiddenCode(text, scope);
  if (operation.type === "Default" && operation.operator.endsWith("=")) {
    assign(parameter, undefined, scope);
  }
  const inner = quoting === "data" ? "operand" : quoting;
  inBranch(scope, (inside) => scanForCode(operation, inside, inner));
}

/** dash has neither `[[ … ]]` nor `(( … ))`, and runs what is between them as commands. */
function checkPosixSyntax(node: SyntaxNode, scope: Scope): void {
  if (!scope.isPosix || node.type === "ArithmeticExpansion") return;
  const text = sourceOf(node, scope);
  if (node.type === "ArithmeticCommand" || /[>|]/.test(text)) {
    scope.trace.cannotTell(text, "sh may run this text as a command");
  }
}
