// The values of `$name` and `${name…}`.
import type {
  ParameterExpansionPart,
  ParameterRemoveOperation,
  SimpleExpansionPart,
  Word,
} from "unbash";
import type { Piece } from "../../model/pieces.js";
import { isLiteral, literal, textOf, wordFrom } from "../../model/words.js";
import { scanForCode } from "./embedded-code.js";
import type { Scope } from "./scope.js";
import type { Token } from "./tokens.js";

/** `${name%pattern}` is worked out only up to these lengths, since that takes quadratic time. */
const MAX_TRIMMED_LENGTH = 1024;
const MAX_PATTERN_LENGTH = 100;

/** What a shell sets by itself, and so does not take from its environment. */
const SET_BY_SHELL =
  /^(\W|\d+|(BASH|ZSH|EPOCH)\w*|(OLD)?PWD|E?UID|PPID|RANDOM|SECONDS|HOST(NAME)?|(HOST|OS|MACH)TYPE)$/;

type Parameter = SimpleExpansionPart | ParameterExpansionPart;

/** A number that comes at run time, such as `$$`. */
export function numberPiece(text: string): Piece {
  return { kind: "generated", text, standIn: text.replaceAll("/", "_"), glob: "*[0-9]" };
}

export function expandParameter(part: Parameter, isQuoted: boolean, scope: Scope): Token[] {
  const elements = elementsOf(part, scope);
  if (elements && isQuoted) {
    scope.trace.countWords(elements.length);
    const gap: Token = { kind: "gap", text: " " };
    return elements.flatMap((pieces, index) => (index === 0 ? pieces : [gap, ...pieces]));
  }

  const pieces = valueOfParameter(part, scope);
  if (part.type === "ParameterExpansion") scanForCode(part, scope);
  for (const piece of pieces) scope.trace.countText(piece.text.length);

  // `$@`, `${a[@]}`, `${!prefix@}` and zsh's flags give several words even between quotes.
  const isList = /^\$\{?[!(=]|^\$\{?@|\[@\]/.test(part.text);
  const isLength = part.text.startsWith("${#");
  if (isList && !isLength) {
    return [{ kind: "unknown", text: part.text, splits: true }];
  }
  return isQuoted ? pieces : [{ kind: "value", text: part.text, pieces, splitsInZsh: false }];
}

/** The default of `${name:-default}`, if the variable is sure to be empty and the default is plain. */
export function defaultThatApplies(part: Parameter, scope: Scope): Word | undefined {
  if (part.type !== "ParameterExpansion" || part.prefix || part.index) return undefined;
  const { parameter, operation, text } = part;
  if (operation?.type !== "Default" || !/^:?-$/.test(operation.operator)) return undefined;
  // Single quotes in a default may be plain characters, and an empty default says nothing new.
  if (/^$|'/.test(operation.operand.text)) return undefined;
  const pieces = piecesOfVariable(parameter, text, scope);
  const isUnset = pieces.some((piece) => "unsetVariable" in piece) && pieces.length === 1;
  const isEmpty = pieces.every(isLiteral) && textOf(pieces) === "";
  return isUnset || (isEmpty && operation.operator === ":-") ? operation.operand : undefined;
}

/** The elements of `"$@"` or `"${array[@]}"`, if they are known. */
function elementsOf({ text }: Parameter, { variables }: Scope): Piece[][] | undefined {
  const name = text === "$@" ? "@" : /^\$\{(\w+)\[@\]\}$/.exec(text)?.[1];
  const value = name ? variables.get(name) : "outside";
  return typeof value === "string" ? undefined : value.elements;
}

function valueOfParameter(part: Parameter, scope: Scope): Piece[] {
  const { text } = part;
  const joined = text === "$*" ? elementsOf({ ...part, text: "$@" }, scope) : undefined;
  if (joined) return joined.flatMap((one, index) => (index === 0 ? one : [literal(" "), ...one]));
  if (part.type === "SimpleExpansion") return lookUp(text.slice(1), text, scope);

  const unknown: Piece[] = [{ kind: "unknown", text }];
  const { parameter, prefix, index, operation } = part;
  if (prefix === "#") return [numberPiece(text)];
  if (prefix || index) return unknown;
  const pieces = lookUp(parameter, text, scope);
  if (!operation) return pieces;
  if (operation.type === "Remove")
    return partOfPath(pieces, operation, text) ?? withoutMatch(pieces, operation) ?? unknown;
  if (operation.type !== "Default" || operation.operator.endsWith("+")) return unknown;

  // An empty default only keeps `set -u` quiet.
  const hasEmptyDefault = /^\$\{\w+:?-(""|'')?\}$/.test(text);
  if (hasEmptyDefault) return pieces;

  // With a default or a check, the value is the variable's own if that is sure not to be empty.
  const isSet = pieces.some((piece) => piece.kind !== "unknown" && piece.text !== "");
  if (!isSet) {
    const ifUnset = pathInDefault(operation.operator, operation.operand.text, scope);
    const mayBeUnset = pieces.some((piece) => "mayBeUnset" in piece && piece.mayBeUnset);
    return ifUnset && mayBeUnset ? [{ kind: "unknown", text, mayBeUnset, ifUnset }] : unknown;
  }
  return pieces.map((piece) => (piece.kind === "folder" ? { ...piece, mayBeUnset: false } : piece));
}

/** The default of `${name:-default}`, if it is a plain path or a variable such as `$PWD`. */
function pathInDefault(operator: string, text: string, scope: Scope): Piece[] | undefined {
  if (operator.endsWith("?")) return undefined;
  if (/^[\w./-]+$/.test(text)) return [literal(text)];
  const name = text === "~" ? "HOME" : /^\$(HOME|PWD)$/.exec(text)?.[1];
  return name ? piecesOfVariable(name, text, scope) : undefined;
}

/** The value of a variable. `text` is how the line writes it. */
export function lookUp(name: string, text: string, scope: Scope): Piece[] {
  const pieces = piecesOfVariable(name, text, scope);
  const { stopsAtUnset, testedVariables } = scope.trace;
  // `set -u` does not stop at `${NAME:-}`.
  const isChecked = testedVariables.has(name) || (stopsAtUnset && !/^\$\{\w+:?-/.test(text));
  if (!isChecked) return pieces;
  return pieces.map((piece) => ("mayBeUnset" in piece ? { ...piece, mayBeUnset: false } : piece));
}

function piecesOfVariable(name: string, text: string, scope: Scope): Piece[] {
  const value = scope.variables.get(name);
  if (typeof value === "object") {
    // Bash takes the first element of an array here, and zsh takes all.
    if (value.elements) return [{ kind: "unknown", text, splits: true }];
    const [only] = value.pieces;
    const isAllUnknown = value.pieces.length === 1 && only?.kind === "unknown";
    return isAllUnknown ? [{ ...only, text }] : value.pieces;
  }

  if (value === "outside") {
    if (name === "HOME") return [{ kind: "folder", folder: "home", text }];
    const given = fromEnvironment(name, text, scope);
    if (given) return given;
    if (name === "TMPDIR") return [{ kind: "folder", folder: "temporary", text, mayBeUnset: true }];
    const { directory } = scope;
    if (name === "PWD") return [{ kind: "folder", folder: "current", text, directory }];
    if (name === "OLDPWD") return [{ kind: "folder", folder: "previous", text, directory }];
    const isNumber = /^([$?#!]|RANDOM|PPID|BASHPID|E?UID|SECONDS|EPOCHSECONDS)$/.test(name);
    if (isNumber) return [numberPiece(text)];
    if (name === "USER" || name === "LOGNAME") return [{ kind: "folder", folder: "user", text }];
  }
  // Whether a function's parameter is empty shows where the function is called.
  const isParameter = scope.isInFunction && /^[1-9]$/.test(name);
  return [{ kind: "unknown", text, mayBeUnset: !isParameter }];
}

/** A value with a blank stays a piece of its own, so that it can be told whether it is quoted. */
function fromEnvironment(name: string, text: string, { trace }: Scope): Piece[] | undefined {
  if (!trace.environment || SET_BY_SHELL.test(name)) return undefined;
  const value = trace.environment[name];
  if (value === undefined) return [{ kind: "generated", text, standIn: "", unsetVariable: name }];
  return [/\s/.test(value) ? { kind: "generated", text, standIn: value } : literal(value)];
}

/** Works out `${path%/}`, `${path%/*}` and `${path##*\/}` for a path that starts at a known folder. */
function partOfPath(
  pieces: Piece[],
  { operator, operand }: ParameterRemoveOperation,
  text: string,
): Piece[] | undefined {
  const [first, ...rest] = pieces;
  if (first?.kind !== "folder" || !rest.every(isLiteral) || textOf(rest).endsWith("/")) {
    return undefined;
  }
  const removal = operator + operand.text;
  // macOS ends $TMPDIR with a slash, so `${TMPDIR%/}` is a usual way to name that folder.
  if (removal === "%/" || removal === "%%/") return pieces;
  if (removal !== "%/*" && removal !== "##*/") return undefined;
  const folder = removal === "%/*" ? "parent" : "name";
  return [{ kind: "folder", folder, text, of: wordFrom(pieces), directory: first.directory }];
}

/** Works out `${name%pattern}` and its like, for a known value and a pattern with one star at most. */
function withoutMatch(
  pieces: Piece[],
  { operator, operand }: ParameterRemoveOperation,
): Piece[] | undefined {
  const value = textOf(pieces);
  if (!pieces.every(isLiteral) || value.length > MAX_TRIMMED_LENGTH) return undefined;
  if (operand.text.length > MAX_PATTERN_LENGTH) return undefined;
  const pattern = /^([\w./-]*)(\*?)([\w./-]*)$/.exec(operand.text);
  if (!pattern) return undefined;

  const [, start = "", star, end = ""] = pattern;
  const matches = (part: string): boolean => {
    if (!star) return part === start + end;
    return part.length >= start.length + end.length && part.startsWith(start) && part.endsWith(end);
  };
  const removesStart = operator.startsWith("#");
  for (let step = 0; step <= value.length; step++) {
    // A doubled operator removes the longest match.
    const length = operator.length === 2 ? value.length - step : step;
    const cut = removesStart ? length : value.length - length;
    const [head, tail] = [value.slice(0, cut), value.slice(cut)];
    if (matches(removesStart ? head : tail)) return [literal(removesStart ? tail : head)];
  }
  return pieces;
}
