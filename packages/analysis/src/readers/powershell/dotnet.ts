// Calls of static .NET methods. dotnet-files.ts knows those that touch files or build paths.

import type { ShellWord } from "../../model/types.js";
import { anyWord, known } from "../../model/words.js";
import { invoke } from "../invoke.js";
import { cmdletWords } from "./arguments.js";
import { findCmdlet } from "./cmdlets/registry.js";
import { fileEffects, pathResult } from "./dotnet-files.js";
import { replaced } from "./operations.js";
import { contextOf, type Scope } from "./scope.js";
import type { ScriptBlock } from "./syntax/tree.js";
import { derivedWord, itemsOf, joinItems, type Value } from "./values.js";

/** Static methods that only compute or look, as `type::method`. */
const HARMLESS =
  /^((math|string|char|int\d*|double|datetime|timespan|guid|convert|bitconverter|regex|uri|io\.path|text\.\w*encoding)::|io\.(file|directory)::(exists|get|enumerate)|environment::get|console::write)/;

/** A type's name in lower case, without the `System.` that PowerShell lets you leave out. */
export function typeKey(type: string): string {
  return type
    .toLowerCase()
    .replace(/^system\.(management\.automation\.|text\.regularexpressions\.)?/, "");
}

/** Reads a call of a static method, or of `new`. Returns its result, if anything is known of that. */
export function callStatic(
  type: string,
  name: string,
  args: Value[],
  scope: Scope,
): Value | undefined {
  const method = `${typeKey(type)}::${name.toLowerCase()}`;
  const words = args.map(({ items }) => joinItems(items, "\n"));
  const [first = anyWord(""), second] = words;
  const effects = fileEffects(method, words);
  const directory = scope.session.processDirectory;
  if (effects) scope.trace.addEffects(effects, { ...scope, directory });
  const onlyReads = effects?.every(({ kind }) => kind === "read") ?? HARMLESS.test(method);
  if (!onlyReads) scope.trace.hasHarmlessSyntax = false;

  const written = `[${type}]::${name}`;
  if (method === "scriptblock::create") {
    // The code is read here, so whatever runs the new block has nothing more to read.
    const { items } = invokeAsCmdlet(written, "Invoke-Expression", { Command: first }, scope);
    const node: ScriptBlock = { type: "block", body: [], start: 0, end: 0 };
    return { items, block: { node, source: "", offset: undefined } };
  }
  if (method === "diagnostics.process::start") {
    return invokeAsCmdlet(
      written,
      "Start-Process",
      { FilePath: first, ArgumentList: second },
      scope,
    );
  }
  if (method === "regex::replace" && args[0]) return replaced(args[0], args[2]?.items ?? []);
  const path = pathResult(method, itemsOf(args), directory);
  return path && { items: [path] };
}

/** Records a method that does a cmdlet's work as a use of that cmdlet, so that rules know it. */
export function invokeAsCmdlet(
  method: string,
  cmdlet: string,
  parameters: Record<string, ShellWord | undefined>,
  scope: Scope,
): Value {
  const args = Object.entries(parameters).flatMap(([name, word]) =>
    word ? { parameter: `-${name}`, value: { items: [word] } } : [],
  );
  const words = [known(method), ...cmdletWords(args, scope)];
  const { command } = invoke(scope.trace, words, contextOf(scope), { program: findCmdlet(cmdlet) });
  return { items: [derivedWord(`$(${method})`, [], command)] };
}
