// Reads a simple command: its assignments, words and redirections.
import type { Assignment, Command, CommandArgument, Redirection } from "unbash";
import { either, type Outcome, stayIn } from "../../model/directory.js";
import type { ShellAssignment, ShellWord } from "../../model/types.js";
import { anyWord, literal, wordFrom } from "../../model/words.js";
import { invoke } from "../invoke.js";
import { followSuspectAt } from "../suspected-command.js";
import type { Invoked } from "../trace.js";
import { assign } from "./assign.js";
import { assignedValue, assignmentAsWord } from "./assignments.js";
import { applyBuiltin } from "./builtins.js";
import { evaluate } from "./expansion.js";
import { differsInZsh, splitIntoWords } from "./fields.js";
import { followCall } from "./functions.js";
import { type Clobbered, isZshClobber, withRedirections } from "./redirections.js";
import { type Scope, sourceOf } from "./scope.js";
import { variablesExpandedIn } from "./syntax.js";

/** In a POSIX shell, an assignment in front of one of these lasts. */
const SPECIAL_BUILTIN = /^(:|\.|eval|exec|export|readonly|set|shift|trap|unset)$/;

/** A command's words as Bash passes them, and as zsh does if that differs. */
interface CommandWords {
  bash: ShellWord[];
  zsh?: ShellWord[];
  clobbered: Clobbered;
}

export function readSimpleCommand(node: Command, scope: Scope): Outcome {
  const nodes = node.name ? [node.name, ...node.args] : [];
  const { bash, zsh, clobbered } = expandWords(nodes, clobberedInZsh(node, scope), scope);
  const prefix = node.prefix.filter((part) => part.type === "Assignment");
  if (scope.isPosix) checkPosixRedirections(node, scope);

  if (bash.length === 0) {
    for (const assignment of prefix)
      assign(assignment.name, assignedValue(assignment, scope), scope);
    // For a redirection with no command, zsh starts a pager.
    if (node.redirects.length > 0) scope.trace.hasHarmlessSyntax = false;
    return withRedirections(node.redirects, clobbered, scope, (inside) => {
      // With only a redirection, as in `$(< file)`, the shell copies its input.
      if (node.redirects.length > 0) inside.stdout?.push(inside.stdin.text ?? anyWord(""));
      return stayIn(scope.directory);
    });
  }

  const assignments = assignmentsOf(prefix, scope);
  return withRedirections(node.redirects, clobbered, scope, (inside): Invoked => {
    const result = invoke(scope.trace, bash, inside, { assignments });
    if (zsh) {
      invoke(scope.trace, zsh, { ...inside, stdout: undefined }, { assignments });
      // The two shells may print different things.
      inside.stdout?.push(anyWord(""));
    }

    const { command, builtin } = result;
    if (!command) {
      // A name that comes at run time may be that of a wrapper, as in `$SUDO rm -r out`.
      if (scope.trace.followsSuspects) followSuspectAt(scope.trace, bash.slice(1), 0, inside);
      // It may also be that of a builtin which sets variables.
      scope.variables.forgetAll();
      return result;
    }
    followCall(command, inside);
    if (SPECIAL_BUILTIN.test(command.program)) {
      for (const { name } of assignments) scope.variables.set(name, undefined);
    }
    if (scope.variables.functionsThatMove.has(command.program)) {
      return { ...stayIn(either(scope.directory, "unknown")), command };
    }
    const outcome = builtin && applyBuiltin(builtin, scope);
    return { ...result, ...outcome };
  });
}

/** To zsh, `>! file` writes `file`. To Bash, it writes `!`, and `file` is an argument. */
function clobberedInZsh(node: Command, scope: Scope): Map<CommandArgument, Redirection> {
  const { name, args, redirects } = node;
  const targets = new Map<CommandArgument, Redirection>();
  for (const redirect of redirects.filter(isZshClobber)) {
    scope.trace.countWords(args.length);
    const next = args.find(({ pos }) => pos >= redirect.end);
    // A command's name that follows is the file to zsh, so what zsh runs is something else.
    if (next && name && name.pos < redirect.end) targets.set(next, redirect);
  }
  return targets;
}

function expandWords(
  nodes: CommandArgument[],
  targets: Map<CommandArgument, Redirection>,
  scope: Scope,
): CommandWords {
  const bash: ShellWord[] = [];
  const zsh: ShellWord[] = [];
  const clobbered: Clobbered = new Map();
  let differs = targets.size > 0;
  for (const node of nodes) {
    const tokens = node.type === "Word" ? evaluate(node, scope) : undefined;
    let words: ShellWord[];
    if (tokens) words = splitIntoWords(tokens, "bash", scope);
    else words = [assignmentAsWord(node as Assignment, scope)];
    // A name with spaces in it is no program, so zsh's reading of a first word needs no look.
    const isName = bash.length === 0;
    let zshWords = words;
    if (tokens && !isName && differsInZsh(tokens)) zshWords = splitIntoWords(tokens, "zsh", scope);

    // In zsh, `=name` is the path of the program of that name.
    if (words[0]?.known && /^=[\w"'\\]/.test(node.text)) {
      const program = words[0].text.slice(1);
      zshWords = [wordFrom([{ kind: "unknown", text: "", isPlain: true }, literal(`/${program}`)])];
      if (isName) words = zshWords;
    }

    differs ||= zshWords !== words;
    for (const word of words) {
      scope.trace.locate(word, node.pos, node.end, scope);
      bash.push(word);
    }
    const redirect = targets.get(node);
    if (redirect) clobbered.set(redirect, zshWords);
    else for (const word of zshWords) zsh.push(word);
  }
  return differs ? { bash, zsh, clobbered } : { bash, clobbered };
}

/** Each assignment in front of a command sees those before it, but the shell keeps none of them. */
function assignmentsOf(prefix: Assignment[], scope: Scope): ShellAssignment[] {
  const assignments: ShellAssignment[] = [];
  const names = new Set<string>();
  for (const node of prefix) {
    const used = variablesExpandedIn(node.text);
    const value = assignedValue(node, scope);
    const isKnown = value && !value.elements && !used.some((name) => names.has(name));
    const text = sourceOf(node.value, scope);
    assignments.push({ name: node.name, value: isKnown ? wordFrom(value.pieces) : anyWord(text) });
    names.add(node.name);
  }
  return assignments;
}

/** dash reads `a &>file b` as `a &` and then `>file b`, which runs `b`. */
function checkPosixRedirections(node: Command, scope: Scope): void {
  const ofBothStreams = node.redirects.find(({ operator }) => operator.startsWith("&>"));
  const lastArgument = node.args.at(-1);
  if (ofBothStreams && lastArgument && lastArgument.pos > ofBothStreams.pos) {
    scope.trace.cannotTell(sourceOf(node, scope), "sh may run the words after &> as a command");
  }
}
