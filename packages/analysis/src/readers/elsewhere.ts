// A command that runs in a container or on another machine touches none of our files. But a database
// or a server that it destroys is gone all the same.
import type { ProgramAction } from "../model/action.js";
import type { Command } from "../model/command.js";
import type { Elsewhere } from "../programs/types.js";
import type { Context, Trace } from "./trace.js";

/** What the command that `command` starts elsewhere destroys. It is read apart from the line. */
export function destructionsElsewhere(
  trace: Trace,
  command: Command,
  { scope, ...nested }: Elsewhere,
  context: Context,
): ProgramAction[] {
  const apart = trace.apart();
  const around = { ...context, assignments: [], variables: undefined, stdout: undefined };
  apart.follow(command, { ...nested, folder: "unknown" }, { ...around, isSuspected: false });

  return apart.steps.flatMap((step) => {
    const actions = step.actions?.().actions ?? [];
    const variables = step.command?.assignments ?? [];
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
