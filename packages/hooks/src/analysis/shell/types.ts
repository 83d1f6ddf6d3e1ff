/** One word of a command, without its quotes. */
export interface ShellWord {
  /** Its value. In a word that is not `known`, expansions stay as written. */
  text: string;
  /** False when the value comes at run time: a variable, a substitution, a glob, braces or `~`. */
  known: boolean;
  /** If not `known`: what the value is sure to start with. */
  prefix?: string;
  /** If not `known`: what the value is sure to end with. */
  suffix?: string;
  /** If not `known`: whether it may become several words, or none. */
  splits?: boolean;
}

/** A command that a line may run. */
export interface ShellCommand {
  /** With no folder and no quotes. */
  name: string;
  /** The first word, folder included. */
  program: string;
  args: ShellWord[];
}

/** Something that cannot be known without running it. */
export interface Opaque {
  /** The part of the line, cut to 200 characters. */
  text: string;
  why: string;
}

/** What a command line may run. */
export interface ParsedShell {
  /** A wrapper such as `sudo` is listed, and so is what it runs. */
  commands: ShellCommand[];
  /** While this is not empty, `commands` may be incomplete. */
  opaque: Opaque[];
}

/** The answer to a question about a command line. Compare it: all three are truthy. */
export type Certainty = "yes" | "no" | "unknown";
