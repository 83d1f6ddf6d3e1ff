// The seam between the reader of a language and the analysis. A reader walks its own syntax, and:
// - turns each argument into a word (words.ts), and may say where it stands with `trace.locate`;
// - hands each command to `invoke` (invoke.ts), which applies the program's record;
// - reports what the syntax itself does to files, such as a redirection, with `trace.addEffects`;
// - reports what it cannot read with `trace.cannotTell`;
// - follows changes of folder with directory.ts.
// A reader never looks at the disk. Paths stay words here, and files/ resolves them.

import type { ProgramAction } from "../model/action.js";
import type { Command, Grammar } from "../model/command.js";
import type { Outcome, WorkingDirectory } from "../model/directory.js";
import type { Supplements } from "../model/supplement.js";
import type {
  CommandInput,
  ExecutedCode,
  Opaque,
  Shell,
  ShellAssignment,
  ShellWord,
  SourceRange,
} from "../model/types.js";
import { withoutFunctions } from "../programs/syntax.js";
import type { Invocation, NestedCommand, Program, ProgramEffect } from "../programs/types.js";
import type { Variables } from "./bash/variables.js";
import { checkNesting, Usage } from "./limits.js";
import { LineAssignments } from "./line-assignments.js";
import { Marks } from "./marks.js";
import { SavedTexts } from "./saved-texts.js";

/** Code that may be skipped, such as the body of an `if`. */
export interface Branch {
  /** The number of steps in the trace at its end. It is infinite while the branch is being read. */
  endsAt: number;
}

/** What surrounds a piece of a line. */
export interface Context {
  /** The language being read. In PowerShell, a backslash in a path is a separator. */
  shell: Shell;
  directory: WorkingDirectory;
  stdin: CommandInput;
  /** If the output goes to a pipe, a file or a substitution: the list to which it is added. */
  stdout?: ShellWord[];
  /** How many wrappers, substitutions and scripts it is inside. */
  depth: number;
  wrappers: Command[];
  assignments: ShellAssignment[];
  /** Where the code being read starts in the line, if the line holds it as such. */
  offset?: number;
  /** The innermost code around it that may be skipped. */
  branch?: Branch;
  /** As in `Command`. */
  isAlternative?: boolean;
  /** Set in a command that is only suspected among the arguments of a program with no record. */
  isSuspected?: boolean;
  /** The variables of the Bash code around it. Other readers only pass them on. */
  variables?: Variables;
}

export interface Invoked extends Outcome {
  /** The command. It is missing when its name comes at run time. */
  command?: Command;
  /** The command that the calling shell itself runs: `cd` for both `cd a` and `builtin cd a`. */
  builtin?: Command;
  /** The command as its record sees it, if it has one. */
  call?: Invocation;
}

/** Follows what a command runs in turn. Readers reach it through the trace, since it calls them. */
type Follow = (trace: Trace, command: Command, nested: NestedCommand, context: Context) => Invoked;

export interface PlacedActions {
  actions: ProgramAction[];
  directory: WorkingDirectory;
}

/** Something that the line does to files, in the order of the line. */
export interface Step {
  context: Context;
  command?: Command;
  /** The program and subcommands whose record gave the effects. Missing for the shell's own. */
  origin?: string;
  /** It is a function so that a question about commands alone never works them out. */
  effects: () => ProgramEffect[];
  /** It is set on the step of a command itself, and not on those of its redirections. */
  actions?: () => PlacedActions;
  /** A patch in the format of `apply_patch`. */
  patch?: ShellWord;
}

export function opaque(text: string, why: string): Opaque {
  return { text: text.slice(0, 200), why };
}

/** The start of a command, for a message. */
export function excerptOf(words: { text: string }[]): string {
  const texts = words.slice(0, 50).map(({ text }) => text.slice(0, 200));
  return texts.join(" ");
}

/** All that a line may do, as far as it has been read. */
export class Trace {
  readonly line: string;
  /** The user's own records. */
  readonly programs: readonly Program[];
  /** The same as plain data, which all the commands share. */
  readonly plainPrograms: Grammar["programs"];
  /** Whether commands among the arguments of a program with no record are followed. */
  readonly followsSuspects: boolean;
  readonly commands: Command[] = [];
  readonly suspected: Command[] = [];
  readonly code: ExecutedCode[] = [];
  readonly assignments = new LineAssignments(this.commands);
  readonly steps: Step[] = [];
  readonly opaque: Opaque[] = [];
  /**
   * A reader clears this when the syntax itself may do harm that no command or effect shows, as by
   * defining a function or setting `PATH`. `isReadOnly` is then false.
   */
  hasHarmlessSyntax = true;
  /** The variables that Bash has tested so far, as with `[ -n "$OUT" ]`. They are taken not to be empty. */
  readonly testedVariables = new Set<string>();
  /** Whether `set -u` has run. Any variable is then taken not to be empty. */
  stopsAtUnset = false;
  /** Whether the line has quoted code in an index. It is searched once, so that time stays linear. */
  hasCodeInIndex: boolean | undefined;
  /** Where the line last names `cd` or its like, or -1. It is searched once too. */
  lastChangeOfFolder: number | undefined;
  readonly savedTexts = new SavedTexts(this.steps);
  /** As in `ShellOptions`. */
  environment: Record<string, string | undefined> | undefined;
  readonly marks = new Marks();
  readonly usage: Usage;
  /** As in `ShellOptions`. */
  supplements: Supplements | undefined;
  readonly #follow: Follow;
  readonly #positions = new Map<ShellWord, SourceRange>();

  constructor(
    line: string,
    programs: readonly Program[],
    followsSuspects: boolean,
    follow: Follow,
  ) {
    this.line = line;
    this.usage = new Usage(line);
    this.programs = programs;
    this.plainPrograms = withoutFunctions(programs);
    this.followsSuspects = followsSuspects;
    this.#follow = follow;
  }

  /** A trace for code whose commands and effects are not those of the line. */
  apart(): Trace {
    return new Trace("", this.programs, this.followsSuspects, this.#follow);
  }

  follow(command: Command, nested: NestedCommand, context: Context): Invoked {
    return this.#follow(this, command, nested, context);
  }

  /** Lists a command. Readers call `invoke`, which calls this. */
  addCommand(command: Command, context: Context): void {
    const list = context.isSuspected ? this.suspected : this.commands;
    this.usage.commands.add(1);
    this.countWords(command.args.length);
    list.push(command);
  }

  addAssignment(name: string, value: ShellWord, context: Context): void {
    if (!context.isSuspected) this.assignments.add(name, value);
  }

  addStep(step: Step): void {
    this.countWords(1);
    this.steps.push(step);
  }

  /** Records what the syntax itself does to files, such as a redirection of `command`. */
  addEffects(effects: ProgramEffect[], context: Context, command?: Command): void {
    this.addStep({ context, command, effects: () => effects });
  }

  /** Reads code that may be skipped, and notes at which step it ends. */
  inBranch<Result>(read: (branch: Branch) => Result): Result {
    const branch = { endsAt: Number.POSITIVE_INFINITY };
    try {
      return this.assignments.confine(() => read(branch));
    } finally {
      branch.endsAt = this.steps.length;
    }
  }

  /** Reports a part of the line as opaque. */
  cannotTell(text: string, why: string): void {
    this.countWords(1);
    this.opaque.push(opaque(text, why));
  }

  /** Notes where a word stands. `start` and `end` count from the start of the code being read. */
  locate(word: ShellWord, start: number, end: number, { offset }: Context): void {
    if (offset === undefined) return;
    this.#positions.set(word, { start: offset + start, end: offset + end });
  }

  positionOf(word: ShellWord): SourceRange | undefined {
    return this.#positions.get(word);
  }

  /** Checks the limits. Call it before reading nested code of this length at this depth. */
  enter(length: number, depth: number): void {
    checkNesting(depth);
    this.countText(length);
  }

  /** Counts text that is read or built against the limit. */
  countText(length: number): void {
    this.usage.text.add(length);
  }

  countWords(count: number): void {
    this.usage.words.add(count);
  }
}
