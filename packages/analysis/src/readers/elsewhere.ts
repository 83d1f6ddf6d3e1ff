// A command that runs in a container or on another machine touches none of our files. But a database
// or a server that it destroys is gone all the same.
import type { ProgramAction } from "../model/action.js";
import type { Command } from "../model/command.js";
import type { LineAssignment, ShellAssignment } from "../model/types.js";
import { anyWord } from "../model/words.js";
import type { Elsewhere } from "../programs/types.js";
import type { Context, Trace } from "./trace.js";

/** How many of the variables that the other machine's code sets are passed on. */
const MAX_VARIABLES = 100;

/** What the command that `command` starts elsewhere destroys. It is read apart from the line. */
export function destructionsElsewhere(
  trace: Trace,
  command: Command,
  { scope, ...nested }: Elsewhere,
  context: Context,
): ProgramAction[] {
  const apart = trace.apart();
  // A reader's context also holds its trace and its variables, which must stay behind.
  const { shell, depth, wrappers } = context;
  const stdin = { ...context.stdin, text: trace.savedTexts.on(context.stdin) };
  const around: Context = { shell, stdin, depth, wrappers, directory: "unknown", assignments: [] };
  apart.follow(command, nested, around);

  const assigned = apart.assignments.all.slice(0, MAX_VARIABLES);
  const positions = new Map(apart.commands.map((one, index) => [one, index]));
  return apart.steps.flatMap((step) => {
    const actions = step.actions?.().actions ?? [];
    const position = (step.command && positions.get(step.command)) ?? 0;
    const before = variablesAt(position, assigned);
    const variables = [...before, ...(step.command?.assignments ?? [])];
    return actions.flatMap((action): ProgramAction[] => {
      if (action.kind !== "destroys") return [];
      return [
        {
          ...action,
          files: [],
          scope: [...(action.scope ?? []), ...scope],
          variables: action.variables ?? variables,
        },
      ];
    });
  });
}

/** The variables that are set before the command at `position`. One that it may not get is unknown. */
function variablesAt(position: number, assignments: LineAssignment[]): ShellAssignment[] {
  const before = assignments.filter(({ commandsBefore }) => commandsBefore <= position);
  return before.map(({ name, value, isExported, sureUntil = Number.POSITIVE_INFINITY }) => {
    const isSure = isExported && position < sureUntil;
    return { name, value: isSure ? value : anyWord("") };
  });
}
