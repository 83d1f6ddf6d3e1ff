import { anyWord, textOf, wordFrom } from "../../model/words.js";
import { checkVariableName } from "../invoke.js";
import { holdsCodeInIndex, reportHiddenCode } from "./hidden-code.js";
import type { Scope } from "./scope.js";
import type { Value } from "./variables.js";

/** Variables that the shell changes by itself. */
const KEPT_BY_SHELL = /^(_|RANDOM|SECONDS|LINENO|(OLD)?PWD|E?UID|PPID|REPLY|BASH\w*|status|argv)$/;

/** Lower-case variables that change what zsh or another program does. */
const SETTING =
  /^(\w*(path|functions|aliases)|\w+_proxy|(npm_config|dis|zsh|zle)_\w+|commands|options|histchars|prompt|psvar|argv|mapfile|nameddirs|dirstack|fignore|watch)$/;

/** Sets a variable of the shell. With no value, it is changed in a way that we cannot follow. */
export function assign(name: string, value: Value | undefined, scope: Scope): void {
  const { trace, variables } = scope;
  checkVariableName(trace, name);
  // An upper-case variable may already be exported, and so reach the programs that follow.
  const isLowerCase = /^[a-z][a-z\d_]*$/.test(name);
  if (!isLowerCase || SETTING.test(name)) trace.hasHarmlessSyntax = false;

  const parts = value?.elements ?? [value?.pieces ?? []];
  const hidden = parts.find(holdsCodeInIndex);
  if (hidden) reportHiddenCode(textOf(hidden), scope);
  const word = value && !value.elements ? wordFrom(value.pieces) : anyWord(`$${name}`);
  trace.addAssignment(name, word, scope);
  // In zsh, this array holds the positional parameters.
  if (name === "argv") variables.forgetParameters();
  variables.set(name, KEPT_BY_SHELL.test(name) ? undefined : value);
}
