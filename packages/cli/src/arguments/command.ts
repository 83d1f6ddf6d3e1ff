import type { Argv } from "yargs";
import { EXIT_USAGE, UserError } from "../errors.js";

/** What a command does. A number that it resolves to is the exit code. */
export type Action<Flags> = (flags: Flags & { cwd: string }) => Promise<unknown>;

/** Makes a yargs handler, which notes the action so that it runs once parsing is over. */
export type Choose = <Flags>(action: Action<Flags>) => (flags: Flags) => void;

/**
 * Adds one command and its flags to the program. The action imports the command's code only when
 * it runs, since loading modules is most of a short run.
 */
export type CommandDefinition = (program: Argv, choose: Choose) => void;

export function usageError(message: string): UserError {
  return new UserError(`${message}\nSee codex-kit --help.`, EXIT_USAGE);
}
