// What a cmdlet is given: the paths among its parameters, and the objects from the pipeline.

import type { Command } from "../../../model/command.js";
import type { CommandInput, ShellWord } from "../../../model/types.js";
import {
  anyWord,
  concatenate,
  leadingText,
  piecesOf,
  sourcesOf,
  withoutStart,
  wordFrom,
} from "../../../model/words.js";
import type { Invocation, ProgramEffect } from "../../../programs/types.js";
import { isFilePath, listing, withHome, withWildcards } from "../paths.js";
import { hasLiteralText, joinItems, type ListingPiece } from "../values.js";

/** The parameters of the cmdlets that take paths. */
export const PATHS = "Path= LiteralPath|PSPath|LP=";
export const FILTERS = "Filter= Include= Exclude= Force";
export const CONFIRMATION = "WhatIf|wi Confirm|cf";

/** The input of the next stage of a pipeline. A native program gets each object as a line. */
export function pipeOf(items: ShellWord[], commands: Command[]): CommandInput {
  const stdin: CommandInput = {
    kind: "pipe",
    items,
    from: [...new Set([...commands, ...items.flatMap(sourcesOf)])],
  };
  if (items.some(hasLiteralText)) stdin.text = concatenate([joinItems(items, "\n"), "\n"]);
  return stdin;
}

export function pipedItems({ stdin }: { stdin: CommandInput }): ShellWord[] | undefined {
  return stdin.kind === "terminal" ? undefined : (stdin.items ?? [anyWord("$input")]);
}

/** The text that a cmdlet gets through this parameter, or else through the pipeline. */
export function inputText(call: Invocation, parameter: string): ShellWord {
  const items = call.has(parameter) ? call.values(parameter) : pipedItems(call);
  return joinItems(items ?? [], "\n");
}

/** The values of parameters that hold a path and take no wildcards. */
export function literalPaths(call: Invocation, ...parameters: string[]): ShellWord[] {
  return call
    .values(...parameters)
    .filter(isFilePath)
    .map(withoutProvider)
    .map(withHome);
}

function withoutProvider(path: ShellWord): ShellWord {
  const provider = /^([\w.]+\\)?filesystem::/i.exec(leadingText(path))?.[0];
  return provider ? withoutStart(path, provider.length) : path;
}

/** The files that `-Path` and `-LiteralPath` name. */
export function namedPaths(call: Invocation): ShellWord[] {
  const patterns = literalPaths(call, "-Path");
  const isFiltered = call.has("-Filter", "-Include", "-Exclude");
  const matched = isFiltered
    ? listFiles(call, patterns)
    : patterns.map((path) => withWildcards(path));
  return [...matched, ...literalPaths(call, "-LiteralPath")];
}

/** The files in or below these paths that pass a cmdlet's filters. */
export function listFiles(call: Invocation, paths: ShellWord[]): ShellWord[] {
  // Windows PowerShell 5.1 is reported to ignore -Include beside -LiteralPath, and take every file.
  const names = call.has("-LiteralPath")
    ? call.values("-Filter")
    : call.values("-Filter", "-Include");
  const areKnown = names.every((name) => name.known);
  const isFiltered = !areKnown || call.has("-Exclude", "-Attributes", "-Hidden");
  const patterns = areKnown ? names.map(({ text }) => text) : [];
  const listings = paths.map((path) => listing(path, patterns, isFiltered));
  const excluded = call.values("-Exclude");
  const hasOtherFilter = names.length > 0 || call.has("-Attributes", "-Hidden");
  const sparesOnlyDotNames = excluded.every((name) => leadingText(name).startsWith("."));
  if (excluded.length === 0 || hasOtherFilter || !sparesOnlyDotNames) return listings;
  return listings.map((word) => {
    const piece = piecesOf(word)[0] as ListingPiece;
    const marked: ListingPiece = { ...piece, sparesOnlyDotNames: !piece.names };
    return wordFrom([marked]);
  });
}

export function hasPath(call: Invocation): boolean {
  return call.has("-Path", "-LiteralPath");
}

/**
 * A cmdlet's effects on each of its paths. A path from the pipeline is not known. What the earlier
 * stages say about it is added as a doubtful effect, so that a rule has grounds to go by.
 */
export function forEachPath(
  call: Invocation,
  effectsOn: (file: ShellWord) => ProgramEffect[],
): ProgramEffect[] {
  if (call.has("-WhatIf")) return [];
  if (hasPath(call)) return namedPaths(call).flatMap(effectsOn);
  const piped = pipedItems(call);
  if (!piped && !call.isUncertain) return [];

  const likely = (piped ?? []).filter(
    (item) => isFilePath(item) && piecesOf(item).some(({ kind }) => kind !== "unknown"),
  );
  const doubtful = likely.flatMap((item) => effectsOn(withWildcards(withHome(item))));
  return [
    ...effectsOn(anyWord("$_")),
    ...doubtful.map((effect) => ({ ...effect, doubt: "pipeline" as const })),
  ];
}
