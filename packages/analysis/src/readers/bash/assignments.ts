import type { Assignment, Word } from "unbash";
import type { ShellWord } from "../../model/types.js";
import { anyWords, literal, piecesOf, wordFrom } from "../../model/words.js";
import { scanArithmetic } from "./embedded-code.js";
import { evaluate, evaluateAssigned } from "./expansion.js";
import { joinTokens, splitIntoWords } from "./fields.js";
import { holdsCodeInIndex, reportHiddenCode } from "./hidden-code.js";
import type { Scope } from "./scope.js";
import type { Value } from "./variables.js";

/** A value may be this much longer than its assignment. That stops `a=$a$a` from doubling for ever. */
const MAX_GROWTH = 1024;
const MAX_PIECES = 64;

/** The value that an assignment gives, if it can be followed. It reads any substitutions in it. */
export function assignedValue(node: Assignment, scope: Scope): Value | undefined {
  if (node.index) scanArithmetic(node.index, scope);
  if (node.value.type === "ArrayValue") {
    const array = arrayValue(node.value.elements, scope);
    return node.append ? undefined : array;
  }

  let pieces = joinTokens(evaluateAssigned(node.value, scope));
  if (node.append || node.index) {
    const before = scope.variables.get(node.name);
    if (node.index || typeof before === "string" || before.elements) {
      if (holdsCodeInIndex(pieces)) reportHiddenCode(node.text, scope);
      return undefined;
    }
    pieces = [...before.pieces, ...pieces];
  }
  const word = wordFrom(pieces);
  const hasGrown = word.text.length > node.text.length + MAX_GROWTH;
  if (hasGrown || (!word.known && pieces.length > MAX_PIECES)) return undefined;
  return { pieces: piecesOf(word) };
}

/** The value of `(a b c)`, if each element is sure to have its own position. */
function arrayValue(elements: readonly Word[], scope: Scope): Value | undefined {
  const words = elements.flatMap((word) => splitIntoWords(evaluate(word, scope), "bash", scope));
  scope.trace.countWords(words.length);
  // The key of an element such as `[key]=value` is evaluated as arithmetic.
  const keyed = elements.filter(({ text }) => text.startsWith("["));
  for (const { text } of keyed) {
    scope.trace.hasHarmlessSyntax = false;
    const hasCodeInKey = /^\[[^\]]*(\$\(|`)/.test(text);
    if (hasCodeInKey) reportHiddenCode(text, scope);
  }
  if (keyed.length > 0 || words.some(({ splits }) => splits)) return undefined;
  return { pieces: [], elements: words.map(piecesOf) };
}

/** An assignment that is an argument, as of `export`, as the word that the command gets. */
export function assignmentAsWord(node: Assignment, scope: Scope): ShellWord {
  const value = assignedValue(node, scope);
  const name = literal(`${node.name}=`);
  if (value && !value.elements) return wordFrom([name, ...value.pieces]);
  const written = node.value.type === "Word" ? node.value.text : "(…)";
  return wordFrom([name, ...piecesOf(anyWords(written))]);
}
