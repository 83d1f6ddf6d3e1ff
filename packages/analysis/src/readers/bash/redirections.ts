import type { HereDoc, Redirect, Redirection } from "unbash";
import type { CommandInput, ShellWord } from "../../model/types.js";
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
} from "../../model/words.js";
import type { ProgramEffect } from "../../programs/types.js";
import type { Invoked } from "../trace.js";
import { assign } from "./assign.js";
import { evaluate, evaluateQuoted, expandInBothShells } from "./expansion.js";
import { joinTokens } from "./fields.js";
import type { Scope } from "./scope.js";

const HARMLESS_OUTPUT = /^\/dev\/(null|stdout|stderr|fd\/[12])$/;

/** What the redirections of one command come to. */
interface Redirections {
  effects: ProgramEffect[];
  /** Those of `effects` that get the command's output. */
  outputs: ProgramEffect[];
  inputs: CommandInput[];
  divertsOutput: boolean;
}

/** The files that zsh writes for each `>! file`. To Bash, they are arguments. */
export type Clobbered = Map<Redirection, ShellWord[]>;

/** Reads a command with its redirections in place, and records what they do to files. */
export function withRedirections(
  nodes: readonly Redirection[],
  clobbered: Clobbered,
  scope: Scope,
  read: (inside: Scope) => Invoked,
): Invoked {
  if (nodes.length === 0) return read(scope);

  const found: Redirections = { effects: [], outputs: [], inputs: [], divertsOutput: false };
  for (const node of nodes) addRedirection(found, node, clobbered, scope);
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
  clobbered: Clobbered,
  scope: Scope,
): void {
  const { descriptor, operator } = node;
  let number = operator.startsWith("<") ? 0 : 1;
  if (descriptor?.type === "FileDescriptor") number = descriptor.value;
  if (descriptor?.type === "FileDescriptorVariable") {
    assign(descriptor.name, undefined, scope);
    // In `{name}>file`, the shell picks a number that is none of the standard ones.
    number = -1;
  }

  if (node.type === "Redirect") {
    addFileRedirection(found, node, number, clobbered, scope);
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
  clobbered: Clobbered,
  scope: Scope,
): void {
  const { operator, target } = node;
  if (!target) return;
  let files = expandInBothShells(target, scope);
  if (descriptor === 0)
    found.inputs.push({ kind: "file", file: files[0], from: files.flatMap(sourcesOf) });
  if (descriptor === 1) found.divertsOutput = true;
  // On Linux, a write to /dev/fd/3 or /dev/stdout opens that descriptor's file anew and empties it.
  const mayHoldFile = operator.startsWith("<")
    ? descriptor !== 0
    : operator === ">&" && !/^[12-]$/.test(target.text);
  if (mayHoldFile) scope.trace.hasHarmlessSyntax = false;
  const copiesOrClosesDescriptor =
    operator === "<&" || (operator === ">&" && /^(\d+-?|-)$/.test(files[0]?.text ?? ""));
  if (copiesOrClosesDescriptor) return;
  if (operator.includes(">") && target.text.startsWith("!")) {
    files = [...files, ...filesInZsh(node, files, clobbered, scope)];
  }

  for (const file of files.filter((one) => !isPipe(one))) {
    // Bash opens a connection for a path in /dev/tcp.
    if (mayStartWithAnything(file) || mayBeConnection(file)) {
      scope.trace.hasHarmlessSyntax = false;
    }
    if (operator.startsWith("<")) found.effects.push({ kind: "read", file });
    if (operator === "<") continue;
    if (!HARMLESS_OUTPUT.test(file.text)) scope.trace.hasHarmlessSyntax = false;

    const effect: ProgramEffect = { kind: "write", file };
    if (operator.endsWith(">>")) effect.how = "append";
    found.effects.push(effect);
    if (descriptor === 1) found.outputs.push(effect);
  }
}

function mayBeConnection({ text, known }: ShellWord): boolean {
  return known ? /^\/dev\/(tcp|udp)\//.test(text) : /^\/dev\/|(tcp|udp)\//.test(text);
}

/** Whether this is zsh's `>!` with a space after it, which Bash reads as writing a file named `!`. */
export function isZshClobber(node: Redirection): boolean {
  return node.type === "Redirect" && node.operator.includes(">") && node.target?.text === "!";
}

/** The files that zsh writes where the target starts with `!`. */
function filesInZsh(
  node: Redirect,
  files: ShellWord[],
  clobbered: Clobbered,
  scope: Scope,
): ShellWord[] {
  if (!isZshClobber(node)) return files.map((file) => withoutStart(file, 1));
  const targets = clobbered.get(node);
  if (!targets) {
    scope.trace.cannotTell(
      scope.source.slice(node.pos, node.end + 50),
      "zsh reads >! in its own way",
    );
  }
  return targets ?? [];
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
  const { marks } = scope.trace;
  if (marks.isIn(word.text)) {
    word = wordFrom(
      piecesOf(word).flatMap((one) => (isLiteral(one) ? marks.restore(one.text) : one)),
    );
  }
  scope.trace.locate(word, body.pos, body.end, scope);
  return word;
}
