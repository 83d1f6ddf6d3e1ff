// The commands that change the shell itself: its folder, its variables and its options.

import type { Command } from "../../model/command.js";
import { changeDirectory, NOWHERE, type Outcome, stayIn } from "../../model/directory.js";
import type { ShellWord } from "../../model/types.js";
import {
  isLiteral,
  known,
  leadingText,
  piecesOf,
  withoutStart,
  wordFrom,
} from "../../model/words.js";
import { parseOptions } from "../../programs/options.js";
import { assign } from "./assign.js";
import { holdsCodeInIndex, reportHiddenCode } from "./hidden-code.js";
import { lookUp } from "./parameters.js";
import type { Scope } from "./scope.js";
import { variablesExpandedIn } from "./syntax.js";

/** Builtins that take an argument as a variable's name or as arithmetic. */
const EVALUATES_ARGUMENTS =
  /^(let|read|unset|test|\[|declare|typeset|local|export|readonly|integer|float|wait|exit|return|shift|repeat)$/;

/** Applies a command to the shell that runs it. Returns where the shell is then, if that changes. */
export function applyBuiltin(command: Command, scope: Scope): Outcome | undefined {
  const { program, args } = command;
  checkEvaluatedArguments(command, scope);
  switch (program) {
    case "exit":
      return stayIn(NOWHERE);
    case "cd":
    case "chdir":
    case "pushd":
    case "popd":
      return changeFolder(command, scope);
    case "export":
    case "declare":
    case "typeset":
    case "local":
    case "readonly":
    case "integer":
    case "float":
      declare(command, scope);
      break;
    case "read":
      forgetNames(parseOptions(args, "d= i= n= N= p= t= u=").operands, scope);
      break;
    case "unset":
      unset(args, scope);
      break;
    case "let":
    case "getopts":
    case "mapfile":
    case "readarray":
    case "vared":
    case "zparseopts":
      forgetNames(args, scope);
      break;
    case "printf":
    case "print":
    case "wait":
      forgetOutputVariable(command, scope);
      break;
    case "test":
    case "[":
    case ":":
      for (const name of args.flatMap(({ text }) => variablesExpandedIn(text))) {
        scope.trace.testedVariables.add(name);
      }
      break;
    case "set":
      scope.trace.stopsAtUnset ||= turnsOn(args, "u", "nounset");
      scope.trace.assignments.exportsAll ||= turnsOn(args, "a", "allexport");
      changeSettings(command, scope);
      break;
    case "shift":
    case "shopt":
    case "setopt":
      changeSettings(command, scope);
      break;
    case "source":
    case ".":
      scope.variables.forgetAll();
      break;
  }
  return undefined;
}

/** Whether the arguments of `set` turn on an option, by its letter or by its name. */
function turnsOn(args: ShellWord[], letter: string, name: string): boolean {
  return args.some(
    ({ text }) => text === name || (/^-[a-zA-Z]+$/.test(text) && text.includes(letter)),
  );
}

/** Reports quoted text that a builtin would evaluate, as in `let 'a[$(command)]'`. */
function checkEvaluatedArguments({ program, args }: Command, scope: Scope): void {
  const printsNumberOrAssigns =
    /^printf?$/.test(program) && /^-v|%[^a-z%]{0,20}[difx]/.test(args[0]?.text ?? "");
  if (!printsNumberOrAssigns && !EVALUATES_ARGUMENTS.test(program)) return;
  for (const word of args) {
    const pieces = piecesOf(word);
    // `declare -a` reads a quoted value between parentheses as an array.
    const isArray = /^\w+\+?=\(/.test(leadingText(word));
    const hasSubstitution = pieces.some(
      (piece) => isLiteral(piece) && /[$<>]\(|`/.test(piece.text),
    );
    if (holdsCodeInIndex(pieces) || (isArray && hasSubstitution))
      reportHiddenCode(word.text, scope);
  }
}

function changeFolder({ program, args, assignments }: Command, scope: Scope): Outcome {
  const { variables, directory, trace } = scope;
  const { options, operands } = parseOptions(args, "L P e q", true);
  const [target, extra] = operands;
  const rotatesStack =
    program === "popd"
      ? args.length > 0
      : program === "pushd" && (options.length > 0 || !target || target.text.startsWith("+"));
  const searchesElsewhere =
    variables.get("CDPATH") !== "outside" ||
    variables.get("cdpath") !== "outside" ||
    assignments.some(({ name }) => name === "CDPATH" || name === "HOME");
  if (rotatesStack || searchesElsewhere || extra) return stayIn("unknown");

  const step = trace.steps.length;
  if (program === "popd") {
    const pushed = wordFrom([{ kind: "folder", folder: "pushed", text: "~1", directory }]);
    return changeDirectory(directory, pushed, step, "pop");
  }
  let destination = target ?? wordFrom(lookUp("HOME", "~", scope));
  if (destination.text === "-") destination = wordFrom(lookUp("OLDPWD", "-", scope));
  return changeDirectory(directory, destination, step, program === "pushd" ? "push" : undefined);
}

function declare({ program, args }: Command, scope: Scope): void {
  const { variables } = scope;
  const { options, operands } = parseOptions(args, "");
  const letters = options.map(({ names }) => names[0]?.slice(1)).join("");
  // `-n` makes a reference to another variable, except for `export`.
  if (letters.includes("n") && program !== "export") variables.stopFollowing();

  // Any other attribute changes what an assignment does, as `-i` does.
  const isPlain =
    /^[xgr]*$/.test(letters) && /^(export|declare|typeset|local|readonly)$/.test(program);
  const isConstant = letters.includes("r") || program === "readonly";
  // Outside a function, `local` fails in Bash and works in zsh.
  const isSureToAssign = program !== "local" || scope.isInFunction;
  for (const operand of operands) {
    const [head, name, equals] = /^([A-Za-z_]\w*)(=?)/.exec(leadingText(operand)) ?? [];
    if (!head || !name || (!equals && !operand.known)) {
      variables.forgetAll();
      continue;
    }
    if (equals) {
      const value = withoutStart(operand, head.length);
      assign(
        name,
        isSureToAssign && !value.splits ? { pieces: piecesOf(value) } : undefined,
        scope,
      );
    } else if (program !== "export" || head !== operand.text) {
      assign(name, undefined, scope);
    }
    if (!isPlain) variables.stopFollowingName(name);
    else if (isConstant) variables.followUntilSet(name);
    if (program === "export" || letters.includes("x")) {
      variables.export(name);
      scope.trace.assignments.export(name);
    }
  }
}

function unset(args: ShellWord[], scope: Scope): void {
  forgetNames(args, scope);
  const { options, operands } = parseOptions(args, "f n v");
  if (options.some(({ names }) => !names.includes("-v"))) return;
  for (const { text } of operands.filter((word) => word.known)) {
    scope.trace.addAssignment(text, known(""), scope);
  }
}

function forgetNames(words: ShellWord[], scope: Scope): void {
  for (const word of words) {
    if (!word.known) scope.variables.forgetAll();
    if (word.text.startsWith("-")) continue;
    for (const name of word.text.match(/[A-Za-z_]\w*/g) ?? []) assign(name, undefined, scope);
  }
}

/** `printf -v name` and `wait -p name` put their result in a variable. */
function forgetOutputVariable({ program, args }: Command, scope: Scope): void {
  const { options } = parseOptions(args, program === "wait" ? "p=" : "v=", true);
  const names = options.flatMap(({ value }) => value ?? []);
  forgetNames(names, scope);
}

function changeSettings({ program, args }: Command, scope: Scope): void {
  const { variables } = scope;
  // Setting GLOBIGNORE is Bash's other way to make `*` match hidden files, so it stands for both.
  if (args.some(({ text }) => /dot_?glob|glob_?dots/i.test(text))) {
    variables.set("GLOBIGNORE", undefined);
  }
  // zsh's `set -A name` assigns an array.
  if (program === "set" && args.some(({ text }) => /^[-+]A/.test(text))) forgetNames(args, scope);
  if (program === "set" && args[0]?.text === "--") variables.setParameters(args.slice(1));
  else if (program === "set" || program === "shift") variables.forgetParameters();
}
