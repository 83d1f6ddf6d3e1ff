import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import { invoke } from "./invoke.js";
import { after, at, either, type Outcome, type Place } from "./place.js";
import { type Context, LimitError, type Trace } from "./trace.js";
import { heredocText, toWord } from "./words.js";

/** Bash runs a substitution inside an array index even when it was quoted, once the text is used as a number or name. */
const CODE_IN_INDEX = /\w\[[^\]\n]{0,200}(\$\(|`)/;
const EVALUATES_NAMES = /^(let|declare|typeset|local|export|readonly|printf|test|\[|read|unset)$/;
const MAX_OPEN_SUBSTITUTIONS = 256;
const CODE_VARIABLE = /^(BASH_ENV|PROMPT_COMMAND|PS4)$/;

export function readScript(trace: Trace, code: string, context: Context): Outcome {
  trace.enter(code.length, context.depth);
  if (opensTooMany(code)) throw new LimitError("it nests too deeply");
  return walk(trace, parse(code), context, code);
}

/** The parser takes seconds to give up on thousands of open substitutions, so they are counted first. */
function opensTooMany(code: string): boolean {
  let open = 0;
  for (const [bracket] of code.matchAll(/[$<>]\(|\)/g)) {
    open = bracket === ")" ? Math.max(0, open - 1) : open + 1;
    if (open > MAX_OPEN_SUBSTITUTIONS) return true;
  }
  return false;
}

/** `code` is the text that the node's positions refer to. */
function walk(trace: Trace, node: SyntaxNode, context: Context, code: string): Outcome {
  const { place } = context;
  const source = node.type === "Script" ? (node.source ?? code) : code;
  const text = (): string => source.slice(node.pos, node.end);
  const visit = (child: SyntaxNode, from: Place, changes?: Partial<Context>): Outcome =>
    walk(trace, child, { ...context, place: from, ...changes }, source);
  const inOrder = (from: Place, changes?: Partial<Context>): Outcome => {
    let outcome = at(from);
    forEachChild(node, (child) => {
      outcome = visit(child, after(outcome), changes);
    });
    return outcome;
  };

  switch (node.type) {
    case "Script":
      // The parser would scan such text again for each level.
      if (node.errors?.some(({ message }) => message.includes("nesting")))
        throw new LimitError("it nests too deeply");
      for (const { message } of node.errors?.slice(0, 1) ?? [])
        trace.cannotTell(text(), `a syntax error: ${message}`);
      return inOrder(place);
    case "Command":
      inOrder(place);
      return readCommand(trace, node, context);
    case "Redirected":
      for (const redirect of node.redirects) visit(redirect, place);
      return visit(node.command, place, { stdin: stdinAfter(node.redirects, context.stdin) });
    case "Redirect": {
      const writes = node.target && node.operator.includes(">") && toWord(node.target);
      const isDescriptor = writes && node.operator === ">&" && /^(\d+-?|-)$/.test(writes.text);
      if (writes && !isDescriptor) trace.add({ ...context, writes });
      return inOrder(place);
    }
    case "Pipeline": {
      const outcomes = node.commands.map((command, index) => {
        const before = node.commands[index - 1];
        return visit(command, place, before && { stdin: outputOf(before) });
      });
      const [only] = outcomes;
      if (!only || outcomes.length > 1) return at(place);
      return node.prefixes.some(({ type }) => type === "Negation") ? at(after(only)) : only;
    }
    case "AndOr":
      return node.commands.reduce((left, command, index): Outcome => {
        if (index === 0) return visit(command, place);
        const isAnd = node.operators[index - 1] === "&&";
        const { ok, failed } = visit(command, isAnd ? left.ok : left.failed);
        return isAnd
          ? { ok, failed: either(left.failed, failed) }
          : { ok: either(left.ok, ok), failed };
      }, at(place));
    case "If": {
      let untaken = place;
      const ends = [node, ...node.elif].map((branch) => {
        const { ok, failed } = visit(branch.clause, untaken);
        untaken = failed;
        return after(visit(branch.then, ok));
      });
      return at(either(...ends, node.else ? after(visit(node.else, untaken)) : untaken));
    }
    case "CaseItem":
      return at(either(place, after(inOrder(place))));
    case "For":
    case "ArithmeticFor":
    case "Select":
    case "While":
    case "Function": {
      // The body runs any number of times, so one that changes folder could be anywhere.
      const entry = { either: node.type === "Function" ? [place, trace.callSites] : [place] };
      const changesFolder = either(entry, after(inOrder(entry))) !== entry;
      if (changesFolder) entry.either.push("unknown");
      trace.hasFunction ||= node.type === "Function";
      return at(
        changesFolder || (node.type === "Function" && node.name.value === "cd")
          ? either(place, "unknown")
          : place,
      );
    }
    case "CommandExpansion":
    case "ProcessSubstitution":
    case "ArithmeticCommandExpansion":
      trace.enter(node.text.length, context.depth + 1);
      if (!node.script) trace.cannotTell(node.text, "a substitution could not be read");
      inOrder(place, {
        depth: context.depth + 1,
        ...(node.text.startsWith(">") && { stdin: "stream" }),
      });
      return at(place);
    case "Subshell":
    case "Coproc":
      inOrder(place);
      return at(place);
    case "Statement": {
      const outcome = inOrder(place);
      return node.background ? at(place) : outcome;
    }
    default:
      if (hidesCode(node, text)) trace.cannotTell(text(), "Bash may run this text as code");
      return inOrder(place);
  }
}

function hidesCode(node: SyntaxNode, text: () => string): boolean {
  if (node.type === "Transform") return node.operand.value === "P";
  if (node.type === "Assignment" && CODE_VARIABLE.test(node.name)) return true;
  if (node.type === "Assignment")
    return (
      node.value.type === "Word" && toWord(node.value).known && CODE_IN_INDEX.test(node.value.value)
    );
  return node.type === "TestCommand" && text().includes("'") && CODE_IN_INDEX.test(text());
}

function readCommand(trace: Trace, node: Command, context: Context): Outcome {
  if (!node.name) return at(context.place);
  const words = [node.name, ...node.args].map(toWord);
  const isPlainPrintf = node.name.value === "printf" && !words[1]?.text.startsWith("-v");
  if (EVALUATES_NAMES.test(node.name.value) && !isPlainPrintf) {
    const hidden = words.find((word) => word.known && CODE_IN_INDEX.test(word.text));
    if (hidden) trace.cannotTell(hidden.text, "Bash may run this text as code");
  }
  return invoke(
    trace,
    words,
    { ...context, stdin: stdinAfter(node.redirects, context.stdin) },
    readScript,
  );
}

function stdinAfter(
  redirects: readonly Redirection[],
  inherited: Context["stdin"],
): Context["stdin"] {
  const last = redirects.findLast(({ descriptor, operator }) =>
    descriptor
      ? descriptor.type === "FileDescriptor" && descriptor.value === 0
      : operator.startsWith("<"),
  );
  if (last?.type === "HereDoc") return heredocText(last);
  if (last?.type === "HereString" && last.target) return toWord(last.target);
  return last ? "stream" : inherited;
}

/** What goes down a pipe. It is known only for a bare `cat` of a heredoc. */
function outputOf(node: SyntaxNode): Context["stdin"] {
  const isBareCat = node.type === "Command" && node.name?.text === "cat" && node.args.length === 0;
  return isBareCat ? stdinAfter(node.redirects, "stream") : "stream";
}
