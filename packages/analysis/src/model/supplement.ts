// A reader never looks at the disk, so a command that only names its work looks harmless. Whoever
// has looked it up can have the line read again, with what they found.
import type { Command } from "./command.js";
import type { ShellWord } from "./types.js";

/** What a command stands for, though the line does not show it. */
export interface Supplement {
  /** The text of the script file that it runs. */
  script?: string;
  /** For a package manager: the shell lines that it runs, each with its arguments, and where. */
  packageScripts?: { line: string; args: ShellWord[]; folder: string }[];
  /** For git: the value of the alias that it is given as its subcommand. */
  alias?: string;
  /** The absolute paths of the files that it restores from a save. */
  restores?: string[];
}

/** Supplements by the `supplementKey` of their commands. */
export type Supplements = ReadonlyMap<string, Supplement>;

/** Names a command in the same way in each reading of its line. */
export function supplementKey({ position, program, args }: Command): string {
  return JSON.stringify([position?.start, program, ...args.map(({ text }) => text)]);
}
