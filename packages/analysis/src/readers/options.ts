import type { Supplements } from "../model/supplement.js";
import type { Shell } from "../model/types.js";
import type { Program } from "../programs/types.js";

/** How to read a command line. */
export interface ShellOptions {
  /**
   * What some commands of the line have been found to stand for.
   * @internal
   */
  supplements?: Supplements;
  /** Default: `"bash"` for `parseShell`, and the platform's shell for a call. */
  shell?: Shell;
  /** Definitions made with `defineProgram`. They take the place of ours of the same name. */
  programs?: readonly Program[];
  /**
   * All the variables with which a Bash line starts. Without it, their values are not known.
   * @internal
   */
  environment?: Record<string, string | undefined>;
}

/** How to analyse a call. */
export interface AnalyseOptions extends ShellOptions {
  /** The folder that relative globs start from. Default: `projectRoot()`. */
  root?: string;
}
