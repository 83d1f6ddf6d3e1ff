// Pipelines and redirections.

import type { CommandInput } from "../../model/types.js";
import type { ProgramEffect } from "../../programs/types.js";
import { pipeOf } from "./cmdlets/input.js";
import { type CommandResult, readCommand } from "./command.js";
import { evaluate } from "./evaluate.js";
import { isFilePath, withHome, withWildcards } from "./paths.js";
import { contextOf, countValue, type Scope } from "./scope.js";
import type { Pipeline, Stage } from "./syntax/tree.js";
import { asWord, joinItems, noValue, type Value } from "./values.js";

export function readPipeline({ stages }: Pipeline, scope: Scope): Value {
  const { commands } = scope.trace;
  let stdin: CommandInput = scope.stdin;
  let output = noValue();
  for (const stage of stages) {
    const firstCommand = commands.length;
    output = countValue(readStage(stage, { ...scope, stdin }), scope);
    stdin = pipeOf(output.items, commands.slice(firstCommand));
  }
  return output;
}

function readStage({ node, redirects }: Stage, scope: Scope): Value {
  const context = contextOf(scope);
  const result: CommandResult =
    node.type === "command" ? readCommand(node, scope) : { output: evaluate(node, scope) };
  let { output } = result;
  const effects: ProgramEffect[] = [];
  for (const { operator, target } of redirects) {
    const file = withWildcards(withHome(asWord(evaluate(target, scope))));
    const effect: ProgramEffect = { kind: "write", file };
    if (operator.endsWith(">>")) effect.how = "append";
    if (/^[1*]?>/.test(operator)) {
      effect.text = joinItems(output.items, "\n");
      output = noValue();
    }
    // `> $null` names no file.
    if (isFilePath(file)) effects.push(effect);
  }
  if (effects.length > 0) scope.trace.addEffects(effects, context, result.command);
  return output;
}
