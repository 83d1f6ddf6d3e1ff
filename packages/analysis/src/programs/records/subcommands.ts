// For programs that take their options before a subcommand as well as after it.
import type { ShellWord } from "../../model/types.js";
import type { CommandRecord, Invocation } from "../types.js";

/**
 * The record of a program whose options hold for all its subcommands. In a key of `commands`, `/`
 * leads to a subcommand of a subcommand, `|` joins the names of one, and a space separates commands
 * that share a record: `"db/reset db/drop|rm"`.
 */
export function withCommands(
  options: string,
  commands: Record<string, CommandRecord>,
): CommandRecord {
  const program: CommandRecord = { options, hasGlobalOptions: true };
  for (const [key, record] of Object.entries(commands)) {
    for (const path of key.split(/\s+/)) {
      let level = program;
      for (const names of path.split("/")) {
        level.subcommands ??= {};
        level.subcommands[names] ??= { options };
        level = level.subcommands[names];
      }
      Object.assign(level, record, { options: `${options} ${record.options ?? ""}` });
    }
  }
  return program;
}

/** The values of these options, in a subcommand and in all the commands above it. */
export function valuesAnywhere(call: Invocation | undefined, ...names: string[]): ShellWord[] {
  return call ? [...valuesAnywhere(call.parent, ...names), ...call.values(...names)] : [];
}

export function hasAnywhere(call: Invocation | undefined, ...names: string[]): boolean {
  return call !== undefined && (call.has(...names) || hasAnywhere(call.parent, ...names));
}
