// Reads one command: a cmdlet, a function of the line, a script block or a native program.
import type { Command } from "../../model/command.js";
import { moveTo, stayIn } from "../../model/directory.js";
import type { ShellWord } from "../../model/types.js";
import {
  concatenate,
  hasUnknownPiece,
  isLiteral,
  known,
  literal,
  piecesOf,
  wordFrom,
} from "../../model/words.js";
import type { Invocation, Program, ProgramEffect } from "../../programs/types.js";
import { invoke } from "../invoke.js";
import { cmdletWords, evaluateArguments, located, nativeWords, valueAt } from "./arguments.js";
import { runBlock } from "./blocks.js";
import { applyBuiltin, readBlockArguments } from "./builtins.js";
import { cmdBuiltin } from "./cmd.js";
import { pipedItems } from "./cmdlets/input.js";
import { findCmdlet, isMeantAsUnixProgram } from "./cmdlets/registry.js";
import type { Cmdlet } from "./cmdlets/types.js";
import { findWindowsProgram } from "./cmdlets/windows.js";
import { evaluate } from "./evaluate.js";
import { isAbsolute, isFilePath, withHome } from "./paths.js";
import { contextOf, countValue, directoryOf, type Scope, sourceOf } from "./scope.js";
import type { Command as CommandNode } from "./syntax/tree.js";
import { type Argument, asWord, derivedWord, itemsOf, type Value } from "./values.js";

/** A network path, or a parameter that names another computer, makes even `Get-Item` log in there. */
const REACHES_NETWORK = /^([\\/]{2}\w|-(comp|cim|cn$|pss))/i;

const DOWNLOADS = /^(invoke-(webrequest|restmethod)|iwr|irm|(curl|wget)(\.exe)?)$/i;

export interface CommandResult {
  output: Value;
  command?: Command;
}

/** A command whose name and arguments have been evaluated. */
interface Call {
  name: ShellWord;
  args: Argument[];
  /** What stands for its output if that is not known. */
  text: string;
}

export function readCommand(node: CommandNode, scope: Scope): CommandResult {
  const { session } = scope;
  const callee = evaluate(node.name, scope);
  const args = evaluateArguments(node, scope);
  session.location = stayIn(directoryOf(scope));

  const name = located(withHome(asWord(callee)), node.spans[0], scope);
  // A token among a download's headers is no part of what it prints.
  const shown = DOWNLOADS.test(name.text) ? `${name.text} …` : sourceOf(node, scope);
  const call = { name, args, text: `$(${shown})` };
  const definition = session.functions.get(name.text.toLowerCase());
  if (callee.block) return { output: runBlock(callee.block, scope, args) };
  if (definition) {
    // The definition may have been skipped, so a name that we know also keeps its usual meaning.
    const { command } = readNamedCommand(call, scope);
    return { command, output: runBlock(definition, scope, args) };
  }

  const result = readNamedCommand(call, scope);
  if (node.isDotSourced || !result.command) session.variables.forgetAll();
  return result;
}

function readNamedCommand(call: Call, scope: Scope): CommandResult {
  const { name, args } = call;
  const cmdlet = name.known ? findCmdlet(name.text) : undefined;
  if (!cmdlet) return readNative(call, scope);
  const words = cmdletWords(args, scope);
  if (isMeantAsUnixProgram(name.text, cmdlet, words)) return readNative(call, scope);
  // `rd /s /q folder` fails in PowerShell, but what it is meant to do is plain.
  const hasCmdSwitch = words.some(({ text }) => /^(\/[sqf])+$/i.test(text));
  const asInCmd = hasCmdSwitch ? cmdBuiltin(name.text) : undefined;
  if (asInCmd) return readNative(call, scope, asInCmd);
  return readCmdlet(cmdlet, words, call, scope);
}

function readCmdlet(cmdlet: Cmdlet, words: ShellWord[], call: Call, scope: Scope): CommandResult {
  const context = contextOf(scope);
  const { command, call: invocation } = invoke(scope.trace, [call.name, ...words], context, {
    program: cmdlet,
  });
  if (!invocation) return { output: { items: [derivedWord(call.text, [])] } };

  countRepeatedText(invocation, scope);
  if (words.some(({ text }) => REACHES_NETWORK.test(text))) scope.trace.hasHarmlessSyntax = false;
  const uploads = formUploads(call.args);
  if (uploads.length > 0) scope.trace.addEffects(uploads, context, command);
  const fromBlocks = readBlockArguments(cmdlet, call.args, scope);
  const fromBuiltin = applyBuiltin(cmdlet, invocation, scope);
  const items = fromBlocks ?? fromBuiltin ?? cmdlet.output?.(invocation, context.directory);
  const unknown = (): ShellWord =>
    derivedWord(call.text, [...words, ...(pipedItems(invocation) ?? [])], command);
  const isString = printsText(cmdlet, invocation, scope);
  // The array is copied so that lists.ts does not recognise it. The cmdlet may have sorted or
  // dropped items, so an index into its output is no index into the list that came in.
  const output = { items: items ? [...items] : [unknown()], isString };
  return { command, output: countValue(output, scope) };
}

/** On a drive such as `Variable:`, `Get-Content` gives objects of any type. */
function printsText({ names: [name] }: Cmdlet, call: Invocation, scope: Scope): boolean {
  if (name !== "Get-Content") return name === "Out-String";
  const paths = call.values("-Path", "-LiteralPath");
  const areFiles = paths.every((path) => path.known && isFilePath(path));
  return areFiles && paths.length > 0 && directoryOf(scope) === "start";
}

/** A field of `-Form` that holds a file, and not text, sends that file's content. */
function formUploads(args: Argument[]): ProgramEffect[] {
  const index = args.findIndex(({ parameter }) => parameter?.toLowerCase() === "-form");
  if (index === -1) return [];
  const form = valueAt(args, index);
  const fields = [...(form?.entries?.values() ?? [])].filter(({ isString }) => !isString);
  const files = itemsOf(fields).filter((item) => !hasUnknownPiece(item) && isAbsolute(item));
  return files.map((file) => ({ kind: "read", file }));
}

/** A cmdlet applies its filters, its text and its other values to each of its paths. */
function countRepeatedText(call: Invocation, { trace }: Scope): void {
  const paths = new Set(call.values("-Path", "-LiteralPath"));
  if (paths.size <= 1) return;
  const others = [...call.args.filter((word) => !paths.has(word)), ...(pipedItems(call) ?? [])];
  trace.countWords(paths.size * others.length);
  for (const { text } of others) trace.countText(paths.size * text.length);
}

function readNative({ name, args, text }: Call, scope: Scope, record?: Program): CommandResult {
  const { trace, session } = scope;
  const takesCode = /(^|[\\/])(pwsh|powershell|cmd)(\.exe)?$/i.test(name.text);
  const words = nativeWords(takesCode ? args.map((arg) => asCode(arg, scope)) : args, scope);
  const records = { program: record, native: findWindowsProgram(name.text) };
  const stdout: ShellWord[] = [];
  const { command } = invoke(trace, [name, ...words], { ...contextOf(scope), stdout }, records);
  // `D:`, `cd..` and `cd\` are functions that move there.
  const folder = /^(?:cd(?=[.\\~])|(?=.:))(\.\.|\\|~|[a-z]:)$/i.exec(name.text)?.[1];
  if (folder) session.location = stayIn(moveTo(directoryOf(scope), withHome(known(folder))));
  return { command, output: { items: [nativeOutput(concatenate(stdout), text, command)] } };
}

/** Another shell gets the text of a script block, and expands wildcards itself. */
function asCode(arg: Argument, { session }: Scope): Argument {
  const block = arg.value?.block;
  if (!block) return arg.node?.type === "text" ? { ...arg, node: undefined } : arg;
  session.unread.delete(block.node);
  const code = known(block.source.slice(block.node.start, block.node.end));
  return { value: { items: [code] }, span: arg.span };
}

/** What a program prints, without the last line break. */
function nativeOutput(printed: ShellWord, text: string, command: Command | undefined): ShellWord {
  const pieces = piecesOf(printed);
  const isPlain = pieces.some((piece) => piece.kind === "unknown" && piece.isPlain);
  if (printed.text === "" || (hasUnknownPiece(printed) && !isPlain))
    return derivedWord(text, [printed], command);
  const last = pieces.at(-1);
  if (!last || !isLiteral(last)) return printed;
  return wordFrom([...pieces.slice(0, -1), literal(last.text.replace(/\n$/, ""))]);
}
