import type { Command } from "../model/command.js";
import type { ParsedShell, ShellCommand } from "../model/types.js";
import { traceLine } from "../readers/line.js";
import type { ShellOptions } from "../readers/options.js";

/**
 * Lists every command that a line may run, through wrappers, substitutions and nested shells, and
 * tells code from data. No line makes it throw: a part that has a syntax error, or is past a limit
 * of size or nesting, is opaque, and the rest is still read.
 *
 * @example
 * parseShell("sudo sh -c 'rm -rf d'").commands.map(({ name }) => name); // ["sudo", "sh", "rm"]
 */
export function parseShell(line: string, options?: ShellOptions): ParsedShell;
/** Lists every command that a Bash line may run. This form suits `lines.map(parseShell)`. */
export function parseShell(line: string): ParsedShell;
export function parseShell(line: string, options?: ShellOptions): ParsedShell {
  // `map` passes an index as the second argument.
  const { commands, opaque } = traceLine(
    line,
    typeof options === "object" ? { ...options } : {},
    false,
  );
  return { commands: commands.map(withoutSurroundings), opaque };
}

function withoutSurroundings(command: Command): ShellCommand {
  const plain = { name: command.name, program: command.program, args: command.args };
  // `runs` needs the grammar, which would only be in the way when a command is printed or compared.
  return Object.defineProperty(plain, "grammar", { value: command.grammar });
}
