// Makes the `Command` that an analysis lists.
import type { Command, Grammar } from "../model/command.js";
import type { ShellWord } from "../model/types.js";
import type { Interpretation } from "../programs/interpret.js";
import { isReadOnlyCommand } from "../programs/read-only.js";
import { programKey } from "../programs/registry.js";
import type { Context, Trace } from "./trace.js";

/** Its `folders` and `effects` are filled in later, by the step that looks at the disk. */
export function describeCommand(
  trace: Trace,
  name: string,
  words: ShellWord[],
  context: Context,
  interpretation: Interpretation,
): Command {
  const { shell, assignments, wrappers, stdin } = context;
  const { program, calls } = interpretation;
  const command: Command = {
    name,
    program: (words[0] as ShellWord).text,
    args: words.slice(1),
    canonicalName: program?.names[0] ?? programKey(name),
    subcommands: calls.slice(1).map((call) => call.name),
    options: interpretation.options,
    operands: interpretation.operands,
    isUncertain: interpretation.isUncertain,
    folders: [],
    effects: [],
    isConditional: context.branch !== undefined,
    isReadOnly: false,
    isOutputCaptured: context.stdout !== undefined,
    secrets: calls.flatMap((call) => call.record.secrets?.(call) ?? []),
    shell,
    assignments,
    wrappers,
    stdin,
    wordPositions: words.map((word) => trace.positionOf(word)),
    grammar: grammarOf(trace, interpretation),
  };
  if (context.isAlternative) command.isAlternative = true;
  command.isReadOnly = isReadOnlyCommand(command, interpretation);

  const start = command.wordPositions[0]?.start;
  const end = command.wordPositions.findLast((position) => position !== undefined)?.end;
  if (start !== undefined && end !== undefined) command.position = { start, end };
  return command;
}

function grammarOf(trace: Trace, interpretation: Interpretation): Grammar {
  const { program, nested, options, operands, isUncertain } = interpretation;
  const grammar: Grammar = {
    programs: trace.plainPrograms,
    suspects: nested.flatMap(({ suspects }) => (suspects ? [suspects] : [])),
  };
  if (program?.parse && !program.subcommands) {
    grammar.bound = { names: program.names, options, operands, isUncertain };
  }
  return grammar;
}
