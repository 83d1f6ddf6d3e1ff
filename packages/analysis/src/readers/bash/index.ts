// The reader of Bash, and of the forms of zsh that are in common use.

import { type Outcome, stayIn } from "../../model/directory.js";
import { piecesOf } from "../../model/words.js";
import type { NestedCommand } from "../../programs/types.js";
import type { Context, Trace } from "../trace.js";
import { withoutOversize } from "./oversize.js";
import type { Scope } from "./scope.js";
import { readNode } from "./statements.js";
import { parseScript } from "./syntax.js";
import { Variables } from "./variables.js";
import { walk } from "./walk.js";

/** Wrappers that may keep a shell from seeing the variables that were exported to it. */
const RESETS_ENVIRONMENT = /^(sudo|doas|su|runuser|g?env|wsl|tmux|screen)$/;

/**
 * What is text to Bash, and is evaluated or split by zsh: `$name[PATH=1]`, `$#name[…]`, `$=name` and
 * `~[name]`. It is looked for without regard to quotes, since it may stand inside any expansion.
 */
const ZSH_EVALUATION = /\$[#=~^+]{0,8}(\w+|[@*?$!#-])\[|\$[=~^+]{1,8}[\w@*]|(^|[\s=:])~\[/;

export function readBash(
  trace: Trace,
  written: string,
  context: Context & Partial<Omit<Scope, "readNode">>,
  nested: NestedCommand,
): Outcome {
  const code = withoutOversize(written, (text, why) => trace.cannotTell(text, why));
  const script = parseScript(code);
  if (ZSH_EVALUATION.test(code.replaceAll("\\\n", ""))) trace.hasHarmlessSyntax = false;
  const added = context.assignments.slice(context.appliedAssignments);
  const read = (variables: Variables): Outcome =>
    walk(script, {
      // V8 is many times slower at a literal that starts with a spread and then adds keys.
      trace,
      ...context,
      // The context may be a scope of PowerShell, which has a `readNode` of its own.
      readNode,
      source: code,
      variables,
      isPosix: nested.inShell ? context.isPosix === true : nested.language === "sh",
      isInFunction: false,
      repetitions: context.repetitions ?? 1,
      appliedAssignments: context.assignments.length,
    });

  const outer = context.variables;
  if (outer && nested.inShell === "later") {
    outer.defer(code, read);
    return stayIn(context.directory);
  }
  if (outer && nested.inShell === "now") {
    for (const { name } of added) outer.set(name, undefined);
    return read(outer);
  }

  const keepsEnvironment = !context.wrappers.some(({ name }) => RESETS_ENVIRONMENT.test(name));
  const variables = outer?.forChild(code, keepsEnvironment) ?? new Variables(code);
  for (const { name, value, isUnset } of added) {
    // It is not known to be empty, since a shell works out some variables itself, such as `HOME`.
    if (isUnset) continue;
    variables.set(name, value.splits ? undefined : { pieces: piecesOf(value) });
    variables.export(name);
  }
  const [scriptName, ...parameters] = nested.parameters ?? [];
  if (scriptName && !scriptName.splits) variables.set("0", { pieces: piecesOf(scriptName) });
  if (nested.parameters && !scriptName?.splits) variables.setParameters(parameters);
  return read(variables);
}
