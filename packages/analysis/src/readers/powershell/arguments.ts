// A command's arguments, and the words that they become for a cmdlet or for a native program.

import type { ShellWord, WordRole } from "../../model/types.js";
import { anyWords, concatenate, known, piecesOf, wordFrom } from "../../model/words.js";
import { evaluate } from "./evaluate.js";
import { withHome, withWildcards } from "./paths.js";
import type { Scope } from "./scope.js";
import type { Command, Span } from "./syntax/tree.js";
import type { Argument } from "./values.js";
import { joinItems, knownText, type Value } from "./values.js";

export function evaluateArguments({ args, spans }: Command, scope: Scope): Argument[] {
  return args.flatMap((node, index): Argument[] => {
    const span = spans[index + 1];
    if (node.type === "parameter") {
      return [{ parameter: node.name, value: node.value && evaluate(node.value, scope), span }];
    }
    const value = evaluate(node, scope);
    if (node.type === "variable" && node.isSplat) return spread(node.name, value, span);
    return [{ value, node, span }];
  });
}

function spread(name: string, splat: Value, span: Span | undefined): Argument[] {
  const { entries, items } = splat;
  if (splat.arguments) return splat.arguments.map((arg) => ({ ...arg, span }));
  if (entries) return [...entries].map(([key, value]) => ({ parameter: `-${key}`, value, span }));
  const isKnown = items.length > 1 || items.every((item) => item.known);
  if (isKnown) return items.map((item) => ({ value: { items: [item] }, span }));
  return [{ value: { items: [anyWords(`@${name}`)] }, isSplat: true, span }];
}

/** A copy of a word that knows its place in the line. One value may stand in many places. */
export function located(word: ShellWord, span: Span | undefined, scope: Scope): ShellWord {
  const copy = wordFrom(piecesOf(word));
  if (span) scope.trace.locate(copy, span.start, span.end, scope);
  return copy;
}

export function cmdletWords(args: Argument[], scope: Scope): ShellWord[] {
  const words: ShellWord[] = [];
  for (const { parameter, value, isSplat, span } of args) {
    const add = (word: ShellWord, role: WordRole): void => {
      words.push(Object.assign(located(word, span, scope), { role }));
    };
    if (parameter && knownText(value) === "False") {
      add(known(`${parameter}:$false`), "switch-off");
      continue;
    }
    if (parameter) add(known(parameter), "parameter");
    if (!value) continue;

    // An empty value still takes its place among the arguments.
    const [first = known(""), ...rest] = value.items;
    if (isSplat) add(first, "splat");
    else add(first, parameter ? "attached" : "value");
    for (const item of rest) add(item, "next-item");
  }
  return words;
}

export function nativeWords(args: Argument[], scope: Scope): ShellWord[] {
  return args.flatMap((arg) => asNative(arg).map((word) => located(word, arg.span, scope)));
}

function asNative({ parameter, value, node }: Argument): ShellWord[] {
  const items = value?.items ?? [];
  if (parameter)
    return [value ? concatenate([parameter, ":", joinItems(items, ",")]) : known(parameter)];
  if (node?.type === "list") return [joinItems(items, ",")];
  // On Windows, PowerShell leaves `*` and `~` to the program, and most expand them as Bash does.
  const isBare = node?.type === "text" && node.isBare;
  if (isBare && !node.value.startsWith("-"))
    return items.map((item) => withWildcards(withHome(item), false));
  return items;
}

/** The value of the parameter at `index`: the one after its colon, or else the next argument. */
export function valueAt(args: Argument[], index: number): Value | undefined {
  return args[index]?.value ?? args[index + 1]?.value;
}
