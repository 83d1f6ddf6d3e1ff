// Filters that pick the files of a listing by name, as `Where-Object Name -ne .git` does.
import type { ShellWord } from "../../model/types.js";
import { piecesOf, wordFrom } from "../../model/words.js";
import type { Scope } from "./scope.js";
import type { Node } from "./syntax/tree.js";
import type { Argument } from "./values.js";
import { knownText, type ListingPiece, narrow } from "./values.js";

/** A comparison of a file's name with some names or wildcards. */
interface NameTest {
  operator: string;
  names: string[] | undefined;
}

/** What `Where-Object`, with these arguments, leaves of its input. */
export function filterByName(items: ShellWord[], args: Argument[], scope: Scope): ShellWord[] {
  const body = args.find(({ value }) => value?.block)?.value?.block?.node.body;
  const tests = body ? testsInBlock(body, scope) : testsInArguments(args);
  const picked = tests.find(({ operator }) => /^-i?(eq|like|in)$/i.test(operator))?.names;
  const sparesOnlyDotNames = tests.length > 0 && tests.every(sparesDotNames);

  return items.map((item) => {
    const [piece, other] = piecesOf(item);
    if (piece?.kind !== "found" || other) return narrow(item);
    const wasWhole = !piece.isFiltered || (piece as ListingPiece).sparesOnlyDotNames === true;
    const filtered: ListingPiece = {
      ...piece,
      isFiltered: true,
      sparesOnlyDotNames: wasWhole && sparesOnlyDotNames,
    };
    if (picked) filtered.names = picked;
    return wordFrom([filtered]);
  });
}

function sparesDotNames({ operator, names }: NameTest): boolean {
  if (!names || !/^-[ci]?(ne|notlike|notin)$/i.test(operator)) return false;
  return names.every((name) => name.startsWith("."));
}

function testsInArguments(args: Argument[]): NameTest[] {
  const [property, comparison, operand] = args.filter(
    ({ parameter }) => !/^-(property|value)$/i.test(parameter ?? ""),
  );
  if (knownText(property?.value)?.toLowerCase() !== "name" || !comparison?.parameter) return [];
  return [{ operator: comparison.parameter, names: knownTexts(operand?.value?.items) }];
}

/** The comparisons in a block such as `{ $_.Name -ne 'a' -and $_.Name -ne 'b' }`, or none. */
function testsInBlock([condition, other]: Node[], scope: Scope): NameTest[] {
  if (condition?.type !== "operation" || other) return [];
  const { operators, operands } = condition;
  const tests: NameTest[] = [];
  for (let index = 0; index < operands.length; index += 2) {
    const operator = operators[index];
    const operand = operands[index + 1];
    const isJoinedByAnd = index === 0 || operators[index - 1] === "-and";
    if (!operator || !operand || !isJoinedByAnd || !isItemName(operands[index])) return [];
    tests.push({ operator, names: textsOf(operand, scope) });
  }
  return tests;
}

function isItemName(node: Node | undefined): boolean {
  if (node?.type !== "member" || node.target.type !== "variable") return false;
  return node.target.name === "_" && node.name.type === "text" && /^name$/i.test(node.name.value);
}

/** The block is read elsewhere, so this looks only at values that run nothing. */
function textsOf(node: Node, scope: Scope): string[] | undefined {
  if (node.type === "text") return [node.value];
  if (node.type === "variable") {
    const value = scope.session.variables.get(node.name);
    return typeof value === "object" ? knownTexts(value.items) : undefined;
  }
  if (node.type !== "list" && node.type !== "group") return undefined;
  const parts = node.type === "list" ? node.items : node.body;
  const texts = parts.map((part) => textsOf(part, scope));
  return texts.every((text) => text !== undefined) ? texts.flat() : undefined;
}

function knownTexts(words: ShellWord[] | undefined): string[] | undefined {
  return words?.every(({ known }) => known) ? words.map(({ text }) => text) : undefined;
}
