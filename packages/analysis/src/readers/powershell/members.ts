// Casts, properties and methods. Most only compute, and give a value that is not known.
import type { ShellWord } from "../../model/types.js";
import { anyWord, piecesOf } from "../../model/words.js";
import { assign, putInto } from "./assign.js";
import { runBlock, runForEach } from "./blocks.js";
import { callStatic, invokeAsCmdlet, typeKey } from "./dotnet.js";
import { useFileMethod } from "./dotnet-files.js";
import { evaluate } from "./evaluate.js";
import { replaced } from "./operations.js";
import { currentFolder, parentPath, rootPath } from "./paths.js";
import { countValue, directoryOf, type Scope, sourceOf } from "./scope.js";
import { variablesIn } from "./syntax/queries.js";
import type { Member, TypeName } from "./syntax/tree.js";
import { entryOf } from "./tables.js";
import {
  asWord,
  changedValue,
  derivedValue,
  isListing,
  itemsOf,
  knownText,
  listsFolder,
  narrow,
  noValue,
  textValue,
  type Value,
} from "./values.js";

/** Types to which a cast leaves the text of a value as it is. */
const KEEPS_TEXT = /^(string|array|object|ordered|hashtable|pscustomobject|scriptblock)(\[\])?$/;
/** A cast calls a constructor, which for a type such as `IO.StreamWriter` empties a file. */
const PLAIN_DATA =
  /^(void|ref|bool|char|byte|u?int\d*|long|double|float|decimal|datetime|timespan|version|regex|xml|uri|guid|psobject)(\[\])?$/;
/** Methods of strings, dates, lists and matches that change nothing. */
const HARMLESS_METHOD =
  /^(to(string|lower|upper|chararray|array|universaltime)(invariant)?|trim(start|end)?|pad(left|right)|(starts|ends)with|(last)?indexof|contains(key)?|substring|split|equals|compareto|(is)?match(es)?|get(type|bytes|string|enumerator)|add(days|hours|minutes|seconds)|where)$/;

export function readCast({ name, operand }: TypeName, scope: Scope): Value {
  if (!operand) return derivedValue(`[${name}]`);
  const value = evaluate(operand, scope);
  if (typeKey(name) === "ref") {
    for (const variable of variablesIn(operand)) assign(variable, "unknown", scope);
  }
  return cast(name, value, scope);
}

export function cast(type: string, value: Value, scope: Scope): Value {
  const key = typeKey(type);
  if (key === "void") return noValue();
  if (key === "string") return { items: [asWord(value)] };
  if (KEEPS_TEXT.test(key)) return value;
  const made = PLAIN_DATA.test(key) ? undefined : callStatic(type, "new", [value], scope);
  return made ?? derivedValue(`[${type}]${asWord(value).text}`, [value]);
}

export function readMember(node: Member, scope: Scope): Value {
  const { target } = node;
  const owner = evaluate(target, scope);
  const name = knownText(evaluate(node.name, scope));
  const args = node.args?.map((arg) => evaluate(arg, scope));
  const type = target.type === "type" && !target.operand ? target.name : undefined;
  const text = `$(${sourceOf(node, scope)})`;

  let result: Value | undefined;
  if (name === undefined) {
    if (args) scope.trace.cannotTell(text, "the method's name comes at run time");
  } else if (type !== undefined) {
    result = args ? callStatic(type, name, args, scope) : staticProperty(type, name, scope);
  } else if (args) {
    result = callMethod(owner, name, args, scope);
    // A method such as `Add` changes the list that it is called on.
    if (/^(add(range)?|insert|remove(at|range|all)?|clear|reverse|sort)$/i.test(name)) {
      putInto(target, args, scope);
    }
  } else {
    result = property(owner, name.toLowerCase(), scope);
  }
  return countValue(result ?? derivedValue(text, [owner, ...(args ?? [])]), scope);
}

function staticProperty(type: string, name: string, scope: Scope): Value | undefined {
  if (typeKey(type) === "environment+specialfolder") return textValue(name);
  if (/^currentdirectory$/i.test(name))
    return { items: [currentFolder(scope.session.processDirectory)] };
  if (/^newline$/i.test(name)) return textValue("\n");
  return /^directoryseparatorchar$/i.test(name) ? textValue("\\") : undefined;
}

/** A file or a location is held as its path, so the properties that give the path change nothing. */
function property(owner: Value, name: string, scope: Scope): Value | undefined {
  const entry = entryOf(owner, name, scope);
  if (entry) return entry;
  if (!owner.items.every(isSpeltOut)) return undefined;
  if (/^(fullname|path|providerpath|pspath|source)$/.test(name))
    return { ...owner, isString: true };
  if (name === "name" && owner.items.every((item) => listsFolder(item, directoryOf(scope)))) {
    return { ...owner, isString: true };
  }
  if (/^(parent|directory|directoryname)$/.test(name) && !owner.items.some(isListing)) {
    return { items: owner.items.map(parentPath) };
  }
  const root = name === "root" ? rootPath(asWord(owner)) : undefined;
  return root && { items: [root] };
}

function isSpeltOut(word: ShellWord): boolean {
  return piecesOf(word).some(({ kind }) => kind !== "unknown");
}

/** Reads a call of a method on a value. Returns its result, if anything is known of that. */
export function callMethod(
  owner: Value,
  written: string,
  args: Value[],
  scope: Scope,
): Value | undefined {
  const name = written.toLowerCase();
  const block = args[0]?.block;
  if (owner.block && name.startsWith("invoke")) return runBlock(owner.block, scope);
  if (block && name === "foreach") return runForEach(block, owner.items, scope);
  if (block && name === "where") {
    runForEach(block, owner.items, scope);
    return { items: owner.items.map(narrow) };
  }
  if (name === "replace" && args.length === 2) return replace(owner, args, scope);
  if (keepsText(owner, name, args)) return owner;
  if (/^trim(start|end)?$/.test(name)) return derivedValue(asWord(owner).text, [owner]);
  if (HARMLESS_METHOD.test(name)) return undefined;

  scope.trace.hasHarmlessSyntax = false;
  const [first = anyWord(""), second] = itemsOf(args);
  if (/^download(string|data|file)/.test(name)) {
    return invokeAsCmdlet(written, "Invoke-WebRequest", { Uri: first, OutFile: second }, scope);
  }
  if (/^get(string|bytearray|stream)?async$/.test(name)) {
    return invokeAsCmdlet(written, "Invoke-WebRequest", { Uri: first }, scope);
  }
  if (name === "uploadfile") {
    return invokeAsCmdlet(
      written,
      "Invoke-WebRequest",
      { Uri: first, InFile: args.at(-1)?.items[0] },
      scope,
    );
  }
  if (/^(invokescript|addscript|newscriptblock)$/.test(name)) {
    return invokeAsCmdlet(written, "Invoke-Expression", { Command: first }, scope);
  }
  useFileMethod(owner, name, args, scope);
  return name === "insert" ? changedValue(owner, args) : undefined;
}

/** Whether a method gives back the same path or text, as `.Trim()` on a program's output does. */
function keepsText({ items }: Value, name: string, args: Value[]): boolean {
  if (name === "tostring")
    return args.length === 0 || items.every((item) => piecesOf(item)[0]?.kind === "generated");
  if (name !== "trim" && name !== "trimend") return false;
  const trimsOnlyEdges = args.every(
    (arg) => name === "trimend" && /^[\\/]$/.test(knownText(arg) ?? ""),
  );
  return trimsOnlyEdges && items.every(({ text }) => text === text.trim() && !/[\\/]$/.test(text));
}

function replace(owner: Value, args: Value[], scope: Scope): Value {
  // A file has a `Replace` too, which overwrites another file.
  if (!owner.isString) scope.trace.hasHarmlessSyntax = false;
  const [text, old, replacement] = [owner, ...args].map(knownText);
  if (text === undefined || !old || replacement === undefined)
    return replaced(owner, args[1]?.items ?? []);
  const parts = text.split(old);
  scope.trace.countText(parts.length * replacement.length);
  return textValue(parts.join(replacement));
}
