// Reads a simple command: its assignments, words and redirections.
import type { Assignment, Command, CommandArgument } from "unbash";
import { either, type Outcome, stayIn } from "../directory.js";
import { type Invoked, invoke } from "../invoke.js";
import type { ShellAssignment, ShellWord } from "../types.js";
import { anyWord, literal, wordFrom } from "../words.js";
import { assign, assignedValue, assignmentAsWord } from "./assignments.js";
import { applyBuiltin } from "./builtins.js";
import { evaluate } from "./expansion.js";
import { differsInZsh, splitIntoWords } from "./fields.js";
import { withRedirections } from "./redirections.js";
import { type Scope, sourceOf } from "./scope.js";

/** In a POSIX shell, an assignment in front of one of these lasts. */
const SPECIAL_BUILTIN = /^(:|\.|eval|exec|export|readonly|set|shift|trap|unset)$/;

/** A command's words as Bash passes them, and as zsh does if that differs. */
interface CommandWords {
  bash: ShellWord[];
  zsh?: ShellWord[];
}

export function readSimpleCommand(node: Command, scope: Scope): Outcome {
  const nodes = node.name ? [node.name, ...node.args] : [];
  const { bash, zsh } = expandWords(nodes, scope);
  const prefix = node.prefix.filter((part) => part.type === "Assignment");
  if (scope.isPosix) checkPosixRedirections(node, scope);

  if (bash.length === 0) {
    for (const assignment of prefix)
      assign(assignment.name, assignedValue(assignment, scope), scope);
    return withRedirections(node.redirects, bash, scope, (inside) => {
      // With only a redirection, as in `$(< file)`, the shell copies its input.
      if (node.redirects.length > 0) inside.stdout?.push(inside.stdin.text ?? anyWord(""));
      return stayIn(scope.directory);
    });
  }

  const assignments = assignmentsOf(prefix, scope);
  return withRedirections(node.redirects, bash, scope, (inside): Invoked => {
    const result = invoke(scope.trace, bash, inside, { assignments });
    if (zsh) invoke(scope.trace, zsh, { ...inside, stdout: undefined }, { assignments });
    if (zsh) inside.stdout?.push(anyWord(""));

    const { command, builtin } = result;
    if (!command) scope.variables.forgetAll();
    if (command && SPECIAL_BUILTIN.test(command.program)) {
      for (const { name } of assignments) scope.variables.set(name, undefined);
    }
    if (command && scope.variables.functionsThatMove.has(command.program)) {
      return { ...stayIn(either(scope.directory, "unknown")), command };
    }
    return { ...result, ...(builtin && applyBuiltin(builtin, scope)) };
  });
}

function expandWords(nodes: CommandArgument[], scope: Scope): CommandWords {
  const bash: ShellWord[] = [];
  const zsh: ShellWord[] = [];
  let differs = false;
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
    for (const word of zshWords) zsh.push(word);
  }
  return differs ? { bash, zsh } : { bash };
}

/** Each assignment in front of a command sees those before it, but the shell keeps none of them. */
function assignmentsOf(prefix: Assignment[], scope: Scope): ShellAssignment[] {
  const assignments: ShellAssignment[] = [];
  const names = new Set<string>();
  for (const node of prefix) {
    const used = node.text.match(/(?<=\$\{?)\w+/g) ?? [];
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
  const both = node.redirects.find(({ operator }) => operator.startsWith("&>"));
  if (both && (node.args.at(-1)?.pos ?? 0) > both.pos) {
    scope.trace.cannotTell(sourceOf(node, scope), "sh may run the words after &> as a command");
  }
}
