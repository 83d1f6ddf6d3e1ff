import type { ArithmeticFor, CompoundList, For, Select, While, Word } from "unbash";
import {
  after,
  type DirectoryChoice,
  either,
  NOWHERE,
  type Outcome,
  stayIn,
} from "../../model/directory.js";
import type { Piece } from "../../model/pieces.js";
import type { ShellWord } from "../../model/types.js";
import { expandedPiecesOf, wholeSourcesOf } from "../../model/words.js";
import { assign } from "./assign.js";
import { scanArithmetic } from "./embedded-code.js";
import { expandInBothShells } from "./expansion.js";
import { followEachLine } from "./read.js";
import { inBranch, type Scope, sourceOf } from "./scope.js";
import { walk } from "./walk.js";

/** The body of a loop is read once for each item, up to this many times in all. */
const MAX_REPETITIONS = 256;
const MAX_REPEATED_LENGTH = 200_000;

export function readFor(node: For, scope: Scope): Outcome {
  const name = node.name.value;
  const items = itemsOf(node.wordlist ?? [], scope);
  const body = sourceOf(node.body, scope);
  const takesEveryItem = !picksItems(node.body);
  const repetitions = scope.repetitions * items.length;
  const isFollowed =
    items.length > 0 &&
    repetitions <= MAX_REPETITIONS &&
    repetitions * body.length <= MAX_REPEATED_LENGTH &&
    (body.includes(`$${name}`) || body.includes(`\${${name}`));

  return repeat(body, scope, (entry) => {
    if (!isFollowed) {
      // No item stays the value, but `assign` reports any code that is hidden in one.
      for (const item of items) assign(name, { pieces: oneItemOf(item, takesEveryItem) }, entry);
      assign(name, { pieces: [{ kind: "unknown", text: `$${name}` }] }, entry);
      return [walk(node.body, entry)];
    }
    return items.map((item) =>
      inBranch({ ...entry, repetitions }, (inside) => {
        const pieces = oneItemOf(item, takesEveryItem);
        assign(name, { pieces, matchedIn: entry.directory }, inside);
        return walk(node.body, inside);
      }),
    );
  });
}

function itemsOf(list: readonly Word[], scope: Scope): ShellWord[] {
  const items = list.flatMap((word) => expandInBothShells(word, scope));
  scope.trace.countWords(items.length);
  return items;
}

/** The value of a loop's variable: one of the words that an item of its list becomes. */
function oneItemOf(item: ShellWord, takesEveryItem: boolean): Piece[] {
  const pieces = expandedPiecesOf(item);
  if (pieces.some((piece) => piece.kind === "unknown" && piece.splits)) {
    const from = takesEveryItem ? wholeSourcesOf(item) : [];
    return [{ kind: "unknown", text: item.text, from }];
  }
  return pieces.map((piece) => {
    if (piece.kind === "glob") return { ...piece, isPattern: true, isOneMatch: true };
    return piece.kind === "found" ? { ...piece, splits: false } : piece;
  });
}

export function readLoop(node: While | Select | ArithmeticFor, scope: Scope): Outcome {
  if (node.type === "Select") itemsOf(node.wordlist ?? [], scope);
  return repeat(sourceOf(node, scope), scope, (entry) => {
    if (node.type === "While") {
      const firstCommand = scope.trace.commands.length;
      const condition = walk(node.clause, entry);
      const reader = scope.trace.commands[firstCommand];
      if (reader?.program === "read" && takesEveryLine(node)) followEachLine(reader, entry);
      return [condition, walk(node.body, { ...entry, directory: after(condition) })];
    }
    if (node.type === "Select") {
      assign(node.name.value, undefined, entry);
    } else {
      for (const part of [node.initialize, node.test, node.update]) {
        if (part) scanArithmetic(part, entry);
      }
    }
    return [walk(node.body, entry)];
  });
}

/** Whether a loop has one plain command as its condition, and treats all its items alike. */
function takesEveryLine({ kind, clause, body }: While): boolean {
  const [condition, other] = clause.commands;
  const isPlainCondition = kind === "while" && condition?.command.type === "Command" && !other;
  return isPlainCondition && !picksItems(body);
}

/** Whether a loop's body has a condition, and so may act on only some of its items. */
function picksItems({ commands }: CompoundList): boolean {
  return commands.some(({ command }) => ["If", "Case", "AndOr"].includes(command.type));
}

/** Reads code that runs any number of times, so that what it changes is unknown from its start. */
function repeat(code: string, scope: Scope, read: (entry: Scope) => Outcome[]): Outcome {
  scope.trace.countText(code.length);
  scope.variables.forgetNamedIn(code);

  const depth = typeof scope.directory === "string" ? 1 : scope.directory.depth + 1;
  // If the code turns out to change the folder, "unknown" is added to this choice afterwards.
  // The commands of the loop share the object, so they all get that doubt with one reading.
  const entry: DirectoryChoice = { either: [scope.directory], depth };
  const ends = inBranch({ ...scope, directory: entry }, read).map(after);
  if (ends.every((end) => end === entry || end === NOWHERE)) return stayIn(scope.directory);

  entry.either.push("unknown");
  return stayIn(either(scope.directory, "unknown"));
}
