// The first half of expanding a word: variables and substitutions are replaced by their values.
// fields.ts does the second half, which differs between Bash and zsh.
import type { BraceExpansionPart, ExtendedGlobPart, Word, WordPart } from "unbash";
import type { Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import { globPieces, literal } from "../../model/words.js";
import { readSubstitution, scanForCode } from "./embedded-code.js";
import { differsInZsh, joinTokens, splitIntoWords } from "./fields.js";
import { checkUnparsedText, reportHiddenCode } from "./hidden-code.js";
import { defaultThatApplies, expandParameter, lookUp, numberPiece } from "./parameters.js";
import type { Scope } from "./scope.js";
import type { Token } from "./tokens.js";

/** After `$name`, zsh takes this text as a subscript or a modifier. */
const ZSH_SUFFIX = /^(\[|:[aAcehlPqQrstu&]|:g[s&])/;
/** `$=name` and its like are text to Bash, and expansions to zsh. */
const ZSH_EXPANSION = /(?<!\\)\$[=~^+]\w/;

/** The variable that each of these stands for. */
const TILDES: Record<string, string> = { "~": "HOME", "~+": "PWD", "~-": "OLDPWD" };

/** The words that a word becomes in Bash, followed by any others that it becomes in zsh. */
export function expandInBothShells(node: Word, scope: Scope): ShellWord[] {
  const tokens = evaluate(node, scope);
  const words = splitIntoWords(tokens, "bash", scope);
  return differsInZsh(tokens) ? [...words, ...splitIntoWords(tokens, "zsh", scope)] : words;
}

/** Replaces the variables and substitutions in a word, and reads the commands in them. */
export function evaluate(node: Word, scope: Scope): Token[] {
  const tokens = evaluateWithoutTilde(node, scope);
  if (!node.text.includes("~")) return withoutMarks(tokens, scope);
  // Bash also expands a tilde after the = of a word that looks like an assignment.
  const name = /^[A-Za-z_]\w*\+?=/.exec(node.text)?.[0];
  const expanded = expandTilde(tokens, node.text, name?.length ?? 0, name !== undefined, scope);
  return withoutMarks(expanded, scope);
}

/** Evaluates the value of an assignment. */
export function evaluateAssigned(node: Word, scope: Scope): Token[] {
  const expanded = expandTilde(evaluateWithoutTilde(node, scope), node.text, 0, true, scope);
  return withoutMarks(expanded, scope);
}

/** Evaluates the text between double quotes, or that of a heredoc. */
export function evaluateQuoted(parts: readonly WordPart[], scope: Scope): Token[] {
  return parts.flatMap((part, index) => evaluatePart(part, parts[index + 1], true, scope));
}

function withoutMarks(tokens: Token[], { trace: { marks } }: Scope): Token[] {
  const hasMark = ({ kind, text }: Token): boolean => kind === "literal" && marks.isIn(text);
  if (!tokens.some(hasMark)) return tokens;
  return tokens.flatMap((token): Token[] => (hasMark(token) ? marks.restore(token.text) : [token]));
}

function evaluateWithoutTilde(node: Word, scope: Scope): Token[] {
  const { parts, text } = node;
  if (!parts) return unquotedText(node, scope);

  const tokens = parts.flatMap((part, index) => evaluatePart(part, parts[index + 1], false, scope));
  // The variable of a loop over a glob stands for the glob itself, if it starts the word.
  const soleLeadingVariable = /^"?\$\{?(\w+)\}?[^$`]*$/;
  const name = soleLeadingVariable.exec(text.slice(0, 200))?.[1];
  const value = name ? scope.variables.get(name) : "outside";
  if (typeof value === "string" || value.matchedIn !== scope.directory) return tokens;
  return tokens.map((token) => {
    if (token.kind === "value") return { ...token, pieces: token.pieces.map(matchedOnDisk) };
    return token.kind === "glob" ? matchedOnDisk(token) : token;
  });
}

function matchedOnDisk(piece: Piece): Piece {
  return piece.kind === "glob" ? { ...piece, isPattern: false } : piece;
}

function unquotedText({ text, value }: { text: string; value: string }, scope: Scope): Token[] {
  checkUnparsedText(text, scope);
  // `$~name` takes the value as a glob, whose qualifiers can run code.
  const expandsAsGlob = /(?<!\\)\$[=^]{0,4}~[=^~]{0,4}\w/.test(text);
  if (expandsAsGlob) reportHiddenCode(text, scope);
  if (ZSH_EXPANSION.test(text)) return [{ kind: "unknown", text, splits: true }];
  return [literal(value)];
}

function evaluatePart(
  part: WordPart,
  next: WordPart | undefined,
  isQuoted: boolean,
  scope: Scope,
): Token[] {
  switch (part.type) {
    case "Literal":
      return isQuoted ? [literal(part.value)] : unquotedText(part, scope);
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [literal(part.value)];
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.length === 0 ? [literal("")] : evaluateQuoted(part.parts, scope);
    case "Glob":
      scanForCode(part, scope);
      return [globToken(part.text, scope)];
    case "ExtendedGlob":
      return extendedGlob(part, scope);
    case "BraceExpansion":
      return braceTokens(part, scope);
    case "ProcessSubstitution":
      return readSubstitution(part, scope);
    case "CommandExpansion": {
      const pieces = readSubstitution(part, scope);
      return isQuoted ? pieces : [{ kind: "value", text: part.text, pieces, splitsInZsh: true }];
    }
    case "ArithmeticExpansion":
      scanForCode(part, scope);
      return [numberPiece(part.text)];
    default: {
      const fallback = defaultThatApplies(part, scope);
      if (fallback) return evaluateDefault(fallback, part.text, isQuoted, scope);
      if (!next || !mayExtendVariable(part, next)) return expandParameter(part, isQuoted, scope);
      // zsh evaluates a subscript as arithmetic, so `$a[name=1]` assigns.
      if (next.text.startsWith("[")) scope.variables.forgetNamedIn(next.text);
      return [{ kind: "unknown", text: part.text, splits: !isQuoted }];
    }
  }
}

function evaluateDefault(node: Word, text: string, isQuoted: boolean, scope: Scope): Token[] {
  const pieces = joinTokens(evaluateAssigned(node, scope));
  return isQuoted ? pieces : [{ kind: "value", text, pieces, splitsInZsh: false }];
}

/** Whether a shell may read the next part as belonging to `$name`, as in `$a{1,2}` or zsh's `$a[1]`. */
function mayExtendVariable(part: WordPart, next: WordPart): boolean {
  if (part.type !== "SimpleExpansion") return false;
  return next.type === "BraceExpansion" || ZSH_SUFFIX.test(next.text);
}

function globToken(text: string, { variables }: Scope): Token {
  if (/[$`]/.test(text)) return { kind: "unknown", text, splits: true };
  const matchesHidden = variables.get("GLOBIGNORE") !== "outside";
  // Quotes and escapes between brackets are rare, so the brackets just stand for any character.
  return { kind: "glob", text, matchesHidden, isPattern: /["'\\]/.test(text) };
}

/** `!(a|b)` is a pattern to Bash. To zsh, `*(…)` is a star with qualifiers, which can run code. */
function extendedGlob(part: ExtendedGlobPart, scope: Scope): Token[] {
  scanForCode(part, scope);
  if (/[*?]/.test(part.operator)) {
    const onlyNarrowsMatches = /^[N./@^-]+$/.test(part.pattern);
    if (onlyNarrowsMatches) return [globToken(part.operator, scope)];
    const addsHidden = /^[DN./@^-]+$/.test(part.pattern);
    if (addsHidden) return [{ kind: "glob", text: part.operator, matchesHidden: true }];
    // As in `*(e:code:)` and `*(+function)`.
    const runsCode = /e[^\w|.]|\+\w/.test(part.pattern);
    if (runsCode) reportHiddenCode(part.text, scope);
  }
  scope.trace.hasHarmlessSyntax = false;
  if (/[$`]/.test(part.text)) return [{ kind: "unknown", text: part.text, splits: true }];
  return [{ kind: "glob", text: part.text, isPattern: true, matchesHidden: true }];
}

function braceTokens(part: BraceExpansionPart, scope: Scope): Token[] {
  if (!part.parts) return braceText(part.text, scope);
  const inner = part.parts.flatMap((one, index, all) => {
    if (one.type === "Literal") return braceText(one.text, scope);
    return evaluatePart(one, all[index + 1], false, scope);
  });
  return [{ kind: "brace", text: "{" }, ...inner, { kind: "brace", text: "}" }];
}

/** Splits unquoted text between braces into braces, commas, wildcards and plain text. */
function braceText(text: string, scope: Scope): Token[] {
  checkUnparsedText(text, scope);
  const parts = text.match(/\\[\s\S]?|[{},]|[^\\{},]+/g) ?? [];
  return parts.flatMap((part): Token[] => {
    if (part === "{" || part === "}" || part === ",") return [{ kind: "brace", text: part }];
    if (part.startsWith("\\")) return part === "\\\n" ? [] : [literal(part.slice(1))];
    // A tilde or a bracket here may join the text outside the braces.
    if (/[~$[\]]/.test(part)) return [{ kind: "unknown", text: part, splits: true }];
    const isRange = /^(-?\d+\.\.-?\d+|[A-Za-z]\.\.[A-Za-z])(\.\.-?\d+)?$/.test(part);
    if (isRange) return [{ kind: "range", text: part }];
    const pieces = globPieces(part).filter((piece) => piece.text !== "");
    return pieces.map((piece) => (piece.kind === "glob" ? globToken(piece.text, scope) : piece));
  });
}

/** Expands a tilde at `start`. In an assignment, one after a colon is expanded too. */
function expandTilde(
  tokens: Token[],
  text: string,
  start: number,
  isAssigned: boolean,
  scope: Scope,
): Token[] {
  const [head, ...rest] = tokens;
  if (head?.kind !== "literal") return tokens;
  const before = literal(head.text.slice(0, start));
  if (isAssigned && text.includes(":~")) {
    const value = [literal(head.text.slice(start)), ...rest];
    return [before, ...value.map(withUnknownTilde)];
  }

  const tilde = /^~[\w.+-]*(?=[/:{]|$)/.exec(text.slice(start))?.[0];
  if (!tilde) return tokens;
  const variable = /[:{]/.test(text.charAt(start + tilde.length)) ? undefined : TILDES[tilde];
  const folder: Piece[] = variable
    ? lookUp(variable, tilde, scope)
    : [{ kind: "unknown", text: tilde, isPlain: true }];
  const remainder = literal(head.text.slice(start + tilde.length));
  return [before, ...folder, remainder, ...rest];
}

function withUnknownTilde(token: Token): Token {
  if (token.kind !== "literal" || !token.text.includes("~")) return token;
  return { kind: "unknown", text: token.text };
}
