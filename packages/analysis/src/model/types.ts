import type { Shell } from "@codex-kit/protocol/internal";
import type { Action } from "./action.js";
import type { Command } from "./command.js";
import type { PatchHunk } from "./patch.js";
import type { Piece } from "./pieces.js";

export type { Shell };

/** The answer to a question about a command line. Compare it: all three are truthy. */
export type Certainty = "yes" | "no" | "unknown";

/** One word of a command, without its quotes. */
export interface ShellWord {
  /** Its value. In a word that is not `known`, what comes at run time stays as written. */
  text: string;
  /** False when the value comes at run time: an outside variable, a substitution, a glob or `~`. */
  known: boolean;
  /** If not `known`: what the value is sure to start with. */
  prefix?: string;
  /** If not `known`: what the value is sure to end with. */
  suffix?: string;
  /** If not `known`: whether it may become several words, or none. */
  splits?: boolean;
  /** If not `known`: its parts, such as literal text, wildcards and the output of other commands. */
  pieces?: Piece[];
  /** In PowerShell: what it is to a cmdlet. Default: `"value"`. */
  role?: WordRole;
}

/**
 * What a word is to a cmdlet, which its text does not tell: `'-Force'` in quotes is a value.
 * `attached` is the value of `-Name:value`, and `next-item` continues a list.
 */
export type WordRole = "parameter" | "switch-off" | "value" | "attached" | "next-item" | "splat";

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

/** A part of the line, as `line.slice(start, end)` gives it. */
export interface SourceRange {
  start: number;
  end: number;
}

/** A variable that is set for one command, as in `CI=1 npm test` or `env CI=1 npm test`. */
export interface ShellAssignment {
  name: string;
  value: ShellWord;
  /** It is taken away, as by `env -u CI`, and its `value` is empty. */
  isUnset?: true;
}

/** A variable that the line sets for the commands that follow, as with `export CI=1`. */
export interface LineAssignment extends ShellAssignment {
  /** How many of `Analysis.commands` come before it. */
  commandsBefore: number;
  /**
   * If it is set in a branch or in another shell: how many commands come before the end of that.
   * Those from there on may not see it.
   */
  sureUntil?: number;
  /** Whether the line exports it. If not, programs see it only if the environment had it before. */
  isExported: boolean;
}

/** What a command gets on stdin. */
export interface CommandInput {
  /** `terminal` means that nothing redirects it, and `text` is a heredoc or a here-string. */
  kind: "terminal" | "pipe" | "file" | "text";
  /** The content, as far as the line spells it out. */
  text?: ShellWord;
  /** For `file`: the word that names it. */
  file?: ShellWord;
  /** In PowerShell: the objects that come down the pipeline. */
  items?: ShellWord[];
  /** The commands that produce it directly. In a pipeline, those of the stage before. */
  from: Command[];
}

/** Code that a shell or an interpreter runs, from an argument, stdin or a process substitution. */
export interface ExecutedCode {
  /** The shell or interpreter. It is missing when output is itself run as a command: `$(curl …)`. */
  command?: Command;
  /** The code, as far as the line spells it out. */
  text?: ShellWord;
  /** The commands whose output reaches the code, through any pipes, substitutions and variables. */
  from: Command[];
}

/** A file or folder that a word of the call names. */
export interface NamedFile {
  /** The word, as `ShellWord.text` gives it. */
  word: string;
  /** The word itself, with its pieces. It is missing for a file of a patch. */
  argument?: ShellWord;
  /**
   * The absolute path, with `..` resolved as text. It is missing when it comes at run time. A name
   * that `mktemp` or `$$` makes up has a stand-in, as in `/tmp/tmp.XXXXXXXXXX`. A Windows path has
   * a drive and backslashes.
   */
  path?: string;
  /** The path with its links resolved, if that differs. A link that is deleted is not resolved. */
  realPath?: string;
  /**
   * What the files look like when they cannot all be listed, as a glob with forward slashes. It is
   * absolute, or starts with `**` when the folder is not known, as for `"$DIR/.env"`. With neither
   * `path` nor `glob`, the line says nothing about the file.
   */
  glob?: string;
  /**
   * The path that the word becomes if its outside variables are empty. It is `/build` for
   * `"$OUT/build"`, and `/` for `"$OUT"/*`, where `covers` is `"contents"`. The variable of the `cd`
   * that leads to the command's folder counts too.
   */
  pathIfEmpty?: string;
  /** With `pathIfEmpty`: the word that holds those variables. */
  emptyWord?: string;
  /**
   * Which files at `path` are meant.
   * - `path`: the file or folder itself.
   * - `contents`: all that the folder holds, as in `dir/*`, `find dir -delete` or `rsync --delete`.
   * - `some`: files in the folder that are picked at run time, as by `find -name`, `rg` or `tar -x`.
   *
   * A glob also gives one entry for each file that it matches on disk.
   */
  covers: "path" | "contents" | "some";
  /** Whether it reaches all the way down through folders, as `rm -r` does. */
  recursive: boolean;
  /** It stands for a glob whose matches on disk follow, each as an entry of its own. */
  isListed?: boolean;
  /** Its files are those that a program such as `find` comes upon, at any depth. */
  isFound?: boolean;
  /** With `covers: "some"`: every file that `glob` matches is meant, since no other test picks them. */
  isPickedByName?: boolean;
  /** With `covers: "some"`: globs for the names of files that are left out. */
  excludedNames?: string[];
  /** The line does not name it, as it does not name the folder that `tar -x` fills. */
  isImplied?: boolean;
  /** The command that names it. It is missing for `apply_patch` calls and bare redirections. */
  command?: Command;
}

/**
 * The way in which a file is read, written or deleted, when it is not the plain one.
 * - Reads: `search` looks for a pattern, and `history` reads the file out of git's history.
 * - Writes: `append`, `edit` (in place), `touch`, `permissions` (mode or owner), `folder` (makes
 *   one), `link` (makes one), `move` (the destination), and `restore` (by `codex-kit undo`). A
 *   plain write replaces the content.
 * - Deletes: `move` (the source).
 */
export type EffectManner =
  | "search"
  | "history"
  | "append"
  | "edit"
  | "touch"
  | "permissions"
  | "folder"
  | "link"
  | "move"
  | "restore";

/** One thing that a call does to a file. A device is a file too, but `/dev/null` and its like are not. */
export interface FileEffect extends NamedFile {
  kind: "read" | "write" | "delete";
  how?: EffectManner;
  /** Whether `path` is on disk before the call. A write to a path that is not creates the file. */
  exists: boolean;
  /**
   * A delete that only takes an `empty-folder`, or only the files of a `repository`, as git's do.
   * Or a write that `erases` and puts nothing in place.
   * @internal
   */
  reach?: "empty-folder" | "repository" | "erases";
  /** For the destination of a copy or a move: the path that it comes from. */
  source?: string;
  /**
   * Why the effect may not happen at all.
   * - `option`: it takes an option that a run-time word may hold, as in `sed $FLAGS s/a/b/ file`.
   * - `wrapper`: its command is one of `Analysis.suspected`.
   * - `pipeline`: its files come down a pipeline that may leave some out, as in
   *   `ls | grep -v keep | xargs rm` or `Get-ChildItem d | Remove-Item`.
   */
  doubt?: "option" | "wrapper" | "pipeline";
}

/** Text that a call puts into a file: a patch's added lines, a heredoc, or what `echo` prints. */
export interface WrittenText {
  /** What comes at run time stays as written. */
  text: string;
  /** The file's absolute path, if it is known. */
  path?: string;
  command?: Command;
}

/**
 * What a tool call would do, as `analyse(input, options)` gives it. Ask about it with `runs`,
 * `reads(analysis, globs)`, `changes(analysis, globs)` and `isReadOnly(analysis)`, or about one of
 * its `effects` or `mentions` with `matchesFile(analysis, file, globs)`.
 */
export interface Analysis extends ParsedShell {
  /** The call's `tool_name`. Only `Bash` and `apply_patch` calls have anything to analyse. */
  tool: string;
  /** The command line of a `Bash` call, which positions refer to. Otherwise it is empty. */
  line: string;
  shell: Shell;
  /** The folder in which the call starts. */
  cwd: string;
  /** The `root` option, or else the root of the project in which this process runs. */
  root: string;
  /**
   * Every folder that relative globs start from: `root`, the root of the project around `cwd` if
   * that is another one and no `root` was given, and each of them with its links resolved.
   */
  roots: string[];
  /** The folder that `~` stands for. */
  home: string;
  /** The folder that `$TMPDIR` stands for, and in which `mktemp` makes its files. */
  temporaryFolder: string;
  commands: Command[];
  /** Commands that stand among the arguments of a program with no definition: `rm d` in `rtk rm d`. */
  suspected: Command[];
  code: ExecutedCode[];
  effects: FileEffect[];
  /** What the commands do beyond reading and writing files, in the order of the line. */
  actions: Action[];
  /** The arguments of programs whose effects we do not know, each taken as a path. */
  mentions: NamedFile[];
  texts: WrittenText[];
  /** The hunks of every patch in the call, also of one sent through the shell. */
  hunks: PatchHunk[];
  /** The variables that the line sets, in order. One that it unsets has an empty value. */
  assignments: LineAssignment[];
  /** The symbolic links that the line makes. Later paths of the line lead through them. */
  links: { path: string; target: string }[];
  /**
   * False if the syntax itself may do harm that no command or effect shows, as by defining a
   * function or setting `PATH`.
   */
  hasHarmlessSyntax: boolean;
  /** What could not be read. A path that comes at run time is not here, but among the `effects`. */
  opaque: Opaque[];
}
