import type { ProgramAction } from "../model/action.js";
import type { ShellArguments, ShellOption, Syntax } from "../model/command.js";
import type {
  CommandInput,
  EffectManner,
  FileEffect,
  ShellAssignment,
  ShellWord,
} from "../model/types.js";

export type { ShellArguments, ShellOption };

/** One use of a program or subcommand, as its definition sees it. */
export interface Invocation extends ShellArguments {
  /** The words after the name of the program or subcommand. */
  args: ShellWord[];
  /** Whether it has an option that the definition does not list. */
  hasUnlistedOption: boolean;
  stdin: CommandInput;
  assignments: ShellAssignment[];
  /** For a subcommand: the use of the program, or of the subcommand above. */
  parent?: Invocation;
  /**
   * What a file holds, if the line has written it or it is a process substitution.
   * @internal
   */
  textOf?: (file: ShellWord) => ShellWord | undefined;
  /** Whether any of these options is given, in any spelling: `has("--force")`. */
  has(...names: string[]): boolean;
  /** The value of the last of these options. */
  value(...names: string[]): ShellWord | undefined;
  /** The values of all of these options. */
  values(...names: string[]): ShellWord[];
}

/** A language in whose scripts the plain calls are found. */
export type ScriptLanguage = "python" | "javascript" | "ruby" | "perl" | "php" | "lua" | "awk";

/** Something that a program runs in turn. Give one of `words`, `script`, `file`, `suspects` and `opaque`. */
export interface NestedCommand {
  /** A command, as its name and arguments. */
  words?: ShellWord[];
  /** Code, or `"stdin"` if the program runs what it gets there. */
  script?: ShellWord | "stdin";
  /** A file that holds code. It is read only if the same line has written it. */
  file?: ShellWord;
  /** The language of the code. Default: `"bash"`. Code in an `"other"` language is not read. */
  language?: "bash" | "sh" | "powershell" | "cmd" | ScriptLanguage | "other";
  /** What `script` gets as `$0`, `$1` and so on. */
  parameters?: ShellWord[];
  /** Words that may hold a command somewhere, as the arguments of a program with no definition may. */
  suspects?: ShellWord[];
  /** Why we cannot tell what it runs. */
  opaque?: string;
  /** The folder in which it runs, if that is another. With `"remote"`, its files are not ours. */
  folder?: ShellWord | "unknown" | "remote";
  /** The variables that it is given. */
  assignments?: ShellAssignment[];
  /** When it runs in the calling shell: `now`, as with `eval`, or `later`, as with `trap`. */
  inShell?: "now" | "later";
}

/**
 * A command that a program starts in a container or on another machine.
 * @internal
 */
export interface Elsewhere extends Pick<NestedCommand, "words" | "script" | "assignments"> {
  /** The words that say where. */
  scope: ShellWord[];
}

/** What a program does to the file that a word names. */
export interface ProgramEffect {
  /** `mention` means that the program may do anything to the file, or nothing. */
  kind: "read" | "write" | "delete" | "mention";
  file: ShellWord;
  how?: EffectManner;
  /** Whether it reaches down through a folder. It is dropped for what is a plain file on disk. */
  recursive?: boolean;
  /** If `file` is a folder: which files in it are meant. Default: `"path"`, the folder itself. */
  covers?: "path" | "contents" | "some";
  /** With `covers: "some"`: globs, one of which each file's name matches. */
  names?: string[];
  /**
   * With `covers: "some"`: globs for the names of files that are left out.
   * @internal
   */
  excludedNames?: string[];
  /** The line does not name `file`, as it does not name the folder that `tar -x` fills. */
  isImplied?: boolean;
  /**
   * As in `FileEffect`.
   * @internal
   */
  reach?: FileEffect["reach"];
  /** Why the effect may not happen, as in `FileEffect`. */
  doubt?: "option" | "pipeline";
  /** The text that is written. */
  text?: ShellWord;
  /** What is copied, moved or linked to `file`. If that is a folder, each goes into it by name. */
  sources?: ShellWord[];
  /**
   * Where `sources` go, when the disk does not decide it: `inside` the folder `file`, inside it
   * with their whole `paths`, or `onto` `file` itself.
   */
  placement?: "inside" | "paths" | "onto";
}

/** All that is known of a program or of one of its subcommands. */
export interface CommandRecord extends Syntax {
  /** Its subcommands, with `|` between the names of one. Any other is like a program with no definition. */
  subcommands?: Record<string, CommandRecord>;
  /** What it runs in turn. Without this, it runs nothing, and its arguments are only text. */
  runs?: (call: Invocation) => NestedCommand[];
  /** What it does to files. Without this or `runs`, each of its arguments is a `mention`. */
  effects?: (call: Invocation) => ProgramEffect[];
  /** What else it does that a rule may care about, such as destroying a database. */
  actions?: (call: Invocation) => ProgramAction[];
  /**
   * The passwords and tokens that it is given, which logs and reports mask. An option with a name
   * such as `--password` needs no mention.
   */
  secrets?: (call: Invocation) => ShellWord[];
  /** The folders that it changes to, in order, before it does anything else, as with `git -C`. */
  folders?: (call: Invocation) => (ShellWord | "unknown")[];
  /**
   * Whether `isReadOnly` may accept it. With `true`, or a function that returns it, every option
   * must also be listed in `options` with no `!`. With `"always"`, no argument can do any harm.
   */
  readOnly?: boolean | "always" | ((call: Invocation) => boolean);
  /**
   * Groups of subcommands that do the same under different names, such as `push` and `image push`.
   * @internal
   */
  synonyms?: string[][];
  /**
   * Like `folders`, for a program whose actions take place somewhere else than its effects.
   * @internal
   */
  actionFolders?: (call: Invocation) => ShellWord[];
  /**
   * What it runs in a container or on another machine. Only what that destroys is reported.
   * @internal
   */
  runsElsewhere?: (call: Invocation) => Elsewhere;
  /**
   * What it prints, if that can be known.
   * @internal
   */
  prints?: (call: Invocation) => ShellWord | undefined;
  /**
   * The patch that it applies, in the format of `apply_patch`.
   * @internal
   */
  patch?: (call: Invocation) => ShellWord;
  /**
   * Sorts the arguments of a program that does not follow getopt, such as a cmdlet. `runs` finds an
   * option by any of the `names` given to it here.
   * @internal
   */
  parse?: (
    args: ShellWord[],
    optionsComeFirst: boolean,
  ) => ShellArguments & { hasUnlistedOption?: boolean; ambiguous?: ShellWord[] };
  /**
   * The options that a call gives in another form, as a database's URL gives `--host`.
   * @internal
   */
  impliedOptions?: (given: ShellArguments) => ShellOption[];
}

/** The definition of a program, which `defineProgram` takes and returns. */
export interface Program extends CommandRecord {
  /** The names that it goes by. A question about one of them is about all. */
  names: string[];
}
