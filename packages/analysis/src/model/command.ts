import type {
  CommandInput,
  FileEffect,
  Shell,
  ShellAssignment,
  ShellCommand,
  ShellWord,
  SourceRange,
} from "./types.js";

/** One option of a command. */
export interface ShellOption {
  /** Every spelling that we know for it, such as `["-f", "--force"]`; else the one that was written. */
  names: string[];
  value?: ShellWord;
}

/** A command's arguments, sorted into options and the rest. */
export interface ShellArguments {
  options: ShellOption[];
  operands: ShellWord[];
  /** Whether a word that is not `known` could hold more options. */
  isUncertain: boolean;
}

/**
 * A command, as its program's definition reads it, with all that surrounds it. `options` holds those of
 * the program and then those of each subcommand, and `operands` follow the last subcommand.
 *
 * `runs` and `argumentsOf` accept one. Asked about a single command, `runs` says `unknown` only on
 * concrete grounds, and never because the line is opaque.
 */
export interface Command extends ShellCommand, ShellArguments {
  /** The first name in its definition: `python` for `py` and `Python3.exe`. With no definition, its own. */
  canonicalName: string;
  /** The subcommands that its definition knows, each by its first name: `["stash", "drop"]`. */
  subcommands: string[];
  /**
   * The folders in which it may work, after any `cd` and any option such as `git -C`. `undefined`
   * stands for one that is only known at run time.
   */
  folders: (string | undefined)[];
  /** Its part of `Analysis.effects`, redirections included. These do not point back to it. */
  effects: FileEffect[];
  /** Whether the line may skip it: it follows `&&` or `||`, or lies in a branch, loop or function. */
  isConditional: boolean;
  /**
   * Whether it runs only in place of something else: after `||` or `else`, or as one of the cases.
   * @internal
   */
  isAlternative?: boolean;
  /** Whether its definition says that it changes nothing, leaving aside redirections and what it runs. */
  isReadOnly: boolean;
  /** Whether its output goes to a pipe, a file or a substitution, and so not to the model. */
  isOutputCaptured: boolean;
  /** The passwords and tokens that its definition finds among its arguments and its input. */
  secrets: ShellWord[];
  /** The language in which it is written. */
  shell: Shell;
  /** The variables set in front of it or of its wrappers. */
  assignments: ShellAssignment[];
  /** The commands that run it, outermost first: `sudo` and `sh` for the `ls` of `sudo sh -c ls`. */
  wrappers: Command[];
  stdin: CommandInput;
  /**
   * Where it stands in the line, from its name to its last argument. It is missing when the line
   * does not hold the command's text as such, as in a script with escaped quotes.
   */
  position?: SourceRange;
  /** Where its name and then each of its `args` stand, quotes included. */
  wordPositions: (SourceRange | undefined)[];
  /** @internal */
  grammar: Grammar;
}

/** How a program or a subcommand is spelt: the part of a definition that is plain data. */
export interface Syntax {
  /**
   * Its options, with spaces between them and `|` between the spellings of one:
   * `"f|force o|output= color?"`. One letter is a short option. `=` marks an option that needs a
   * value, and `?` one that takes a value only when it is attached. A long option with a single
   * dash is written with it: `-chdir=`. `!` in front marks an option that is not read-only.
   * `=<` marks a value that is a file which is read, and `=>` one that is written.
   */
  options?: string;
  /** Whether the first operand ends the options, as it does for a wrapper such as `sudo`. */
  optionsComeFirst?: boolean;
  /**
   * Options that stand for others: `{ "-D": "--delete --force" }`. A key with no dash is the first
   * character of an operand, such as the `+` of `git push origin +main`.
   */
  implies?: Record<string, string>;
  subcommands?: Record<string, Syntax>;
  /**
   * Whether its options mean the same before a subcommand as after it, as in `npm -g install`.
   * @internal
   */
  hasGlobalOptions?: boolean;
}

/**
 * What a question about a command needs, and cannot find among our own records by its name.
 * @internal
 */
export interface Grammar {
  /** The user's own records, with which the line was read. */
  programs: (Syntax & { names: string[] })[];
  /** For a record that sorts its arguments itself, as that of a cmdlet does: what it gave. */
  bound?: ShellArguments & { names: string[] };
  /** The lists of arguments among which another command may stand. */
  suspects: ShellWord[][];
}
