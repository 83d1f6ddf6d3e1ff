import type { HereDoc, Redirect, Redirection } from "unbash";
import type { Invoked } from "../invoke.js";
import type { ProgramEffect } from "../programs/types.js";
import type { CommandInput, ShellWord } from "../types.js";
import {
  anyWord,
  concatenate,
  isLiteral,
  isPipe,
  known,
  literal,
  mayStartWithAnything,
  piecesOf,
  sourcesOf,
  withoutStart,
  wordFrom,
} from "../words.js";
import { assign } from "./assignments.js";
import { evaluate, evaluateQuoted, expandInBothShells } from "./expansion.js";
import { joinTokens } from "./fields.js";
import type { Scope } from "./scope.js";

/** What the redirections of one command come to. */
interface Redirections {
  effects: ProgramEffect[];
  /** Those of `effects` that get the command's output. */
  outputs: ProgramEffect[];
  inputs: CommandInput[];
  divertsOutput: boolean;
}

/** Reads a command with its redirections in place, and records what they do to files. */
export function withRedirections(
  nodes: readonly Redirection[],
  words: ShellWord[],
  scope: Scope,
  read: (inside: Scope) => Invoked,
): Invoked {
  if (nodes.length === 0) return read(scope);

  const found: Redirections = { effects: [], outputs: [], inputs: [], divertsOutput: false };
  for (const node of nodes) addRedirection(found, node, words, scope);
  const stdout = found.divertsOutput ? [] : scope.stdout;
  const result = read({ ...scope, stdin: combineInputs(found.inputs, scope.stdin), stdout });

  if (found.divertsOutput) {
    const text = concatenate(stdout ?? []);
    for (const effect of found.outputs) effect.text = text;
    // zsh also sends the output down a pipe that follows.
    if (!text.known || text.text !== "") scope.stdout?.push(anyWord(""));
  }
  if (found.effects.length > 0) scope.trace.addEffects(found.effects, scope, result.command);
  return result;
}

function addRedirection(
  found: Redirections,
  node: Redirection,
  words: ShellWord[],
  scope: Scope,
): void {
  const { descriptor, operator } = node;
  let number = operator.startsWith("<") ? 0 : 1;
  if (descriptor?.type === "FileDescriptor") number = descriptor.value;
  if (descriptor?.type === "FileDescriptorVariable") {
    assign(descriptor.name, undefined, scope);
    number = -1;
  }

  if (node.type === "Redirect") {
    addFileRedirection(found, node, number, words, scope);
    return;
  }
  let text = known("");
  if (node.type === "HereDoc") text = heredocText(node, scope);
  else if (node.target)
    text = wordFrom([...joinTokens(evaluate(node.target, scope)), literal("\n")]);
  if (number === 0) found.inputs.push({ kind: "text", text, from: sourcesOf(text) });
}

function addFileRedirection(
  found: Redirections,
  node: Redirect,
  descriptor: number,
  words: ShellWord[],
  scope: Scope,
): void {
  const { operator, target } = node;
  if (!target) return;
  let files = expandInBothShells(target, scope);
  if (descriptor === 0) found.inputs.push({ kind: "file", from: files.flatMap(sourcesOf) });
  if (descriptor === 1) found.divertsOutput = true;
  if (operator === "<&" || (operator === ">&" && /^(\d+-?|-)$/.test(files[0]?.text ?? ""))) return;
  if (operator.includes(">") && target.text.startsWith("!")) {
    files = [...files, ...clobberedInZsh(node, files, words, scope)];
  }

  for (const file of files.filter((one) => !isPipe(one))) {
    // Bash opens a connection for a path in /dev/tcp.
    if (mayStartWithAnything(file) || /^\/dev\/(tcp|udp|\$)/.test(file.text)) {
      scope.trace.hasHarmlessSyntax = false;
    }
    if (operator.startsWith("<")) found.effects.push({ kind: "read", file });
    if (operator === "<") continue;

    const effect: ProgramEffect = { kind: "write", file };
    if (operator.endsWith(">>")) effect.how = "append";
    found.effects.push(effect);
    if (descriptor === 1) found.outputs.push(effect);
  }
}

/** To zsh, `>! file` writes `file`. To Bash, it writes `!`, and `file` is an argument. */
function clobberedInZsh(
  node: Redirect,
  files: ShellWord[],
  words: ShellWord[],
  scope: Scope,
): ShellWord[] {
  if (node.target?.text !== "!") return files.map((file) => withoutStart(file, 1));
  scope.trace.countWords(words.length);
  const end = (scope.offset ?? 0) + node.end;
  const next = words.find((word) => (scope.trace.positionOf(word)?.start ?? -1) >= end);
  if (!next || next === words[0]) {
    scope.trace.cannotTell(
      scope.source.slice(node.pos, node.end + 50),
      "zsh reads >! in its own way",
    );
  }
  return next ? [next] : [];
}

/** Bash reads only the last input. zsh reads a pipe and then every one, so all of them count. */
function combineInputs(inputs: CommandInput[], inherited: CommandInput): CommandInput {
  const last = inputs.at(-1);
  if (!last) return inherited;
  const isPiped = inherited.kind === "pipe" && inherited.from.length > 0;
  const all = isPiped ? [inherited, ...inputs] : inputs;
  if (all.length === 1) return last;

  // The unknown word at the end says that this is not exactly what either shell passes on.
  const texts = all.flatMap(({ text }) => text ?? []);
  const text = concatenate([...texts, anyWord("")]);
  return { kind: last.kind, text, from: all.flatMap(({ from }) => from) };
}

function heredocText({ body, delimiter, operator }: HereDoc, scope: Scope): ShellWord {
  let word = known(body.text);
  if (!delimiter?.quoted) {
    if (body.parts) word = wordFrom(joinTokens(evaluateQuoted(body.parts, scope)));
    else word = known(body.text.replace(/\\([$`\\])|\\\n/g, "$1"));
  }
  if (operator === "<<-") {
    const pieces = piecesOf(word).map((piece, index) => {
      const tabs = index === 0 ? /(^|\n)\t+/g : /(\n)\t+/g;
      return isLiteral(piece) ? literal(piece.text.replace(tabs, "$1")) : piece;
    });
    word = wordFrom(pieces);
  }
  scope.trace.locate(word, body.pos, body.end, scope);
  return word;
}
