// Walks the statements of a script, and follows the folder and the variables through them.

import type {
  AndOr,
  Case,
  If,
  ParsedScript,
  Pipeline,
  Redirected,
  Statement,
  SyntaxNode,
} from "unbash";
import { forEachChild } from "unbash";
import { after, either, NOWHERE, type Outcome, stayIn } from "../../model/directory.js";
import type { CommandInput, ShellWord } from "../../model/types.js";
import { concatenate, known, literal, wordFrom } from "../../model/words.js";
import { invoke } from "../invoke.js";
import { readSimpleCommand } from "./command.js";
import { scanForCode } from "./embedded-code.js";
import { evaluate } from "./expansion.js";
import { joinTokens } from "./fields.js";
import { readFunction } from "./functions.js";
import { readFor, readLoop } from "./loops.js";
import { fragmentsOf, soundStartOf } from "./recovery.js";
import { withRedirections } from "./redirections.js";
import { inBranch, inSubshell, type Scope, sourceOf } from "./scope.js";
import { walk } from "./walk.js";

/**
 * As in `git rev-parse --show-toplevel || pwd`. Outside a repository, we already take the current
 * folder as the root, so the two print one path between them.
 */
const ROOT_OR_HERE =
  /^git rev-parse --show-toplevel( 2> ?\/dev\/null)? *\|\| *(pwd|echo (\.|"?\$PWD"?))$/;

/** `set -e`, and anything that may turn it off again. */
const SETS_ERREXIT = /^set +(-[a-zA-Z]{0,8}e|-o errexit)/;
const UNSETS_OPTION = /\bset [^\n;]{0,40}\+[a-z]|\b(un)?setopt\b/;

/** Other files reach this through `walk`. */
export function readNode(node: SyntaxNode, scope: Scope): Outcome {
  switch (node.type) {
    case "Script":
      return readScript(node, scope);
    case "CompoundList":
      return readInOrder(node.commands, scope);
    case "Statement":
      if (!node.background) return walk(node.command, scope);
      // A background job may outlive the call.
      scope.trace.hasHarmlessSyntax = false;
      return readInSubshell(node.command, scope);
    case "Command":
      return readSimpleCommand(node, scope);
    case "Redirected":
      return readRedirected(node, scope);
    case "Pipeline":
      return readPipeline(node, scope);
    case "AndOr":
      return readAndOr(node, scope);
    case "If":
      return readIf(node, scope);
    case "Case":
      return readCase(node, scope);
    case "For":
      return readFor(node, scope);
    case "While":
    case "Select":
    case "ArithmeticFor":
      return readLoop(node, scope);
    case "Function":
      return readFunction(node, scope);
    case "BraceGroup":
      return walk(node.body, scope);
    case "Subshell":
      return readInSubshell(node.body, scope);
    case "Coproc":
      scope.trace.hasHarmlessSyntax = false;
      return readInSubshell(node.body, { ...scope, stdin: { kind: "pipe", from: [] } });
    default:
      scanForCode(node, scope);
      if (node.type === "TestCommand" && scope.trace.environment) listTest(node, scope);
      return stayIn(scope.directory);
  }
}

/** Lists `[[ … ]]` as a `test` of its words, for a caller that asks what a line checks first. */
function listTest(node: SyntaxNode, scope: Scope): void {
  const words = [known("test")];
  const visit = (child: SyntaxNode): void => {
    if (child.type === "Word") words.push(wordFrom(joinTokens(evaluate(child, scope))));
    else forEachChild(child, visit);
  };
  visit(node);
  invoke(scope.trace, words, scope);
}

function readScript(node: ParsedScript, outer: Scope): Outcome {
  // The text between backticks is parsed from a copy without its escapes.
  const scope = node.source ? { ...outer, source: node.source, offset: undefined } : outer;
  // Nested code may run as part of a condition, where the shell ignores `set -e`.
  const heedsErrexit = scope.depth === 0 && !UNSETS_OPTION.test(scope.source);
  const { statements, brokenFrom } = soundStartOf(node);
  const outcome = readInOrder(statements, scope, heedsErrexit);
  if (brokenFrom === undefined) return outcome;

  const code = scope.source.slice(0, node.end);
  scope.trace.cannotTell(code.slice(brokenFrom), `a syntax error: ${node.errors?.[0]?.message}`);
  return inBranch(scope, (inside) => {
    let directory = after(outcome);
    for (const { statements, start, source } of fragmentsOf(code, brokenFrom)) {
      const offset = scope.offset === undefined ? undefined : scope.offset + start;
      scope.trace.countText(source.length);
      directory = after(readInOrder(statements, { ...inside, source, offset, directory }));
    }
    return stayIn(directory);
  });
}

function readInOrder(
  statements: readonly Statement[],
  scope: Scope,
  heedsErrexit = false,
): Outcome {
  let outcome = stayIn(scope.directory);
  let exitsOnError = false;
  for (const statement of statements) {
    const directory = after(outcome);
    outcome = walk(statement, directory === scope.directory ? scope : { ...scope, directory });
    if (!heedsErrexit || statement.background || statement.command.type !== "Command") continue;
    // After `set -e`, nothing follows a `cd` that fails.
    if (exitsOnError) outcome = stayIn(outcome.ok);
    else exitsOnError = SETS_ERREXIT.test(sourceOf(statement, scope));
  }
  return outcome;
}

/** Reads code that runs in a subshell, and so leaves the folder as it was. */
function readInSubshell(node: SyntaxNode, scope: Scope): Outcome {
  inSubshell(scope, (inside) => walk(node, inside));
  return stayIn(scope.directory);
}

function readRedirected(node: Redirected, scope: Scope): Outcome {
  return withRedirections(node.redirects, new Map(), scope, (inside) => walk(node.command, inside));
}

function readPipeline(node: Pipeline, scope: Scope): Outcome {
  const { trace, directory } = scope;
  const [only] = node.commands;
  if (only && node.commands.length === 1) {
    const outcome = walk(only, scope);
    const isNegated = node.prefixes.some(({ type }) => type === "Negation");
    return isNegated ? stayIn(after(outcome)) : outcome;
  }

  let stdin: CommandInput = scope.stdin;
  let end = directory;
  for (const [index, command] of node.commands.entries()) {
    const isLast = index === node.commands.length - 1;
    const output: ShellWord[] = [];
    const firstCommand = trace.commands.length;
    inSubshell(scope, (inside) => {
      const outcome = walk(command, { ...inside, stdin, stdout: isLast ? scope.stdout : output });
      // zsh runs the last stage in the shell itself, so a `cd` there lasts.
      if (isLast) end = either(directory, after(outcome));
    });
    stdin = { kind: "pipe", from: trace.commands.slice(firstCommand) };
    const text = concatenate(output);
    if (text.known || text.text !== "") stdin.text = text;
  }
  return stayIn(end);
}

function readAndOr(node: AndOr, scope: Scope): Outcome {
  const { commands, operators } = node;
  if (scope.stdout && ROOT_OR_HERE.test(sourceOf(node, scope))) {
    const { directory } = scope;
    const text = "$(git rev-parse --show-toplevel)";
    scope.stdout.push(
      wordFrom([{ kind: "folder", folder: "repository", text, directory }, literal("\n")]),
    );
    return readAndOr(node, { ...scope, stdout: undefined });
  }
  let outcome = walk(commands[0] as SyntaxNode, scope);
  // In `$(cd folder && pwd)`, we take the `cd` to succeed. So the branch does not get the output,
  // which it would mark as uncertain.
  const isCd = (command: SyntaxNode): boolean =>
    command.type === "Command" && command.name?.text === "cd";
  const isCdThenCommand = commands.slice(0, -1).every(isCd) && !operators.includes("||");
  const aroundBranch = isCdThenCommand ? { ...scope, stdout: undefined } : scope;

  // Within a run of one operator, each command runs only if the one before it did.
  let next = 1;
  const readRun = (inside: Scope): void => {
    const operator = operators[next - 1];
    for (; next < commands.length && operators[next - 1] === operator; next++) {
      const directory = operator === "&&" ? outcome.ok : outcome.failed;
      const isAlternative = scope.isAlternative || operator === "||";
      const around = { ...inside, directory, isAlternative, stdout: scope.stdout };
      const { ok, failed } = walk(commands[next] as SyntaxNode, around);
      if (operator === "&&") outcome = { ok, failed: either(outcome.failed, failed) };
      else outcome = { ok: either(outcome.ok, ok), failed };
    }
  };
  while (next < commands.length) inBranch(aroundBranch, readRun);
  return outcome;
}

function readIf(node: If, scope: Scope): Outcome {
  let untaken = scope.directory;
  let end = NOWHERE;
  for (const { clause, then } of [node, ...node.elif]) {
    const readBranch = (inside: Scope): void => {
      const { ok, failed } = walk(clause, { ...inside, directory: untaken });
      untaken = failed;
      const outcome = inBranch({ ...inside, directory: ok }, (body) => walk(then, body));
      end = either(end, after(outcome));
    };
    // Only the first condition is sure to run.
    if (clause === node.clause) readBranch(scope);
    else inBranch({ ...scope, isAlternative: true }, readBranch);
  }

  const otherwise = node.else;
  if (!otherwise) return stayIn(either(end, untaken));
  const outcome = inBranch({ ...scope, directory: untaken, isAlternative: true }, (body) =>
    walk(otherwise, body),
  );
  return stayIn(either(end, after(outcome)));
}

function readCase(node: Case, scope: Scope): Outcome {
  scanForCode(node.word, scope);
  let end = scope.directory;
  let fallsThrough = false;
  for (const item of node.items) {
    const directory = fallsThrough ? end : scope.directory;
    const outcome = inBranch({ ...scope, directory, isAlternative: true }, (inside) => {
      for (const pattern of item.pattern) scanForCode(pattern, inside);
      return walk(item.body, inside);
    });
    end = either(end, after(outcome));
    fallsThrough ||= item.terminator === ";&" || item.terminator === ";;&";
  }
  return stayIn(end);
}
