// What a command does, beyond reading and writing files. Records emit these, and rules judge them.
import type { Command } from "./command.js";
import type { NamedFile, ShellAssignment, ShellWord } from "./types.js";

/** Throws away something that a repository holds. */
export interface Discards {
  kind: "discards";
  what: "changes" | "untracked" | "stash" | "branch" | "worktree" | "reflog" | "remote-ref";
  /** The pathspecs, branches, stashes, worktrees or refs. With none, all or the default is meant. */
  targets?: ShellWord[];
  /**
   * For `changes`: a `reset` also moves the branch to `revision`, a `switch` moves `HEAD` there, and
   * a `restore` only overwrites `targets`, which `files` resolves. A `revert` applies their diff in
   * reverse. With `submodule`, the changes are those in submodules.
   */
  how?: "reset" | "switch" | "restore" | "revert" | "submodule";
  /**
   * For `changes`: the commit whose files replace them. Default: the index, or `HEAD`. For a
   * `branch` that is not deleted: the commit to which it is moved.
   */
  revision?: ShellWord;
  /** For `remote-ref`: the remote's name or address. It is missing when a code host's API is used. */
  remote?: ShellWord;
  /** For `untracked`: whether the files that git ignores go too. */
  includesIgnored?: boolean;
}

/** Replaces commits on a remote. */
export interface OverwritesRemote {
  kind: "overwrites-remote";
  /** Whether it is refused if the remote has moved since the last fetch. */
  lease: boolean;
  remote?: ShellWord;
  /** The refspecs. With none, the repository's settings decide. */
  targets?: ShellWord[];
}

/** Destroys something that is no file, and so cannot be saved. */
export interface Destroys {
  kind: "destroys";
  what: "disk" | "volume" | "database" | "cloud";
  /** The name or address of what is destroyed, if the line gives one. */
  target?: ShellWord | string;
  /** What would be lost, in words for a message: `"every table of the database"`. */
  loses?: string;
  /** Other words that say which one is meant, such as a host, an environment or a settings file. */
  scope?: ShellWord[];
  /** For a command that runs in a container or on another machine: the variables that it is given. */
  variables?: ShellAssignment[];
  /** For a disk: it is overwritten with a copy, as by `dd`, and not formatted. */
  how?: "copy";
}

/** The files that a command leaves out of the folders that it takes. */
export interface Exclusions {
  /** Patterns as in `.gitignore`: the last that matches counts, and `!` brings a file back. */
  patterns: string[];
  /** The files that hold more patterns, as the line names them. */
  lists?: string[];
  /** Whether it leaves out what the `.gitignore` files do. */
  usesGitignore?: boolean;
  /** How to leave out one more file, with `NAME` in its place. It is missing if there is no way. */
  syntax?: string;
}

/** The kinds of action, each with its own facts. */
export type ActionFacts =
  | Discards
  | OverwritesRemote
  | Destroys
  /** Gives every commit of a repository a new identity. */
  | { kind: "rewrites-history" }
  /** Makes a repository, a worktree or a private key at `files`. */
  | { kind: "creates"; what: "repository" | "worktree" | "key" }
  /** Fetches from the network what it prints or writes. */
  | { kind: "downloads" }
  /** Runs the script in `files`, or the one at an address. */
  | { kind: "runs"; what: "file" | "address" }
  /** Runs the script of this name from the nearest `package.json`. */
  | { kind: "runs-package-script"; name: string; args: ShellWord[] }
  /** Keeps this text in a file, such as its settings. */
  | { kind: "stores"; text: ShellWord | string }
  /** Puts this text into what it prints, or into the files that it edits. */
  | { kind: "inserts"; text: ShellWord | string }
  /** Turns this text into variables and prints none of it, as `export $(cat .env)` does. */
  | { kind: "loads"; text: ShellWord }
  /** Shows, packs or sends `files`, though it is not known what else it does to them. */
  | { kind: "exposes" }
  /** Prints the keys or passwords of a store that the line does not name as a file. */
  | { kind: "prints-secret" }
  /** Prints one token or password that it keeps, which is how a script gets it. */
  | { kind: "prints-credential" }
  /** Prints only what stands before the first `=` of each line that it reads. */
  | { kind: "prints-names" }
  /** Prints the values of these variables. */
  | { kind: "prints-variables"; names: string[] }
  /** Marks `files` for the next commit. With `exclusions`, that includes new files in folders. */
  | { kind: "stages"; exclusions?: Exclusions }
  /** Puts `files` into an archive, which it prints or writes. */
  | { kind: "packs"; exclusions: Exclusions }
  /** Sends `files`, or else what it reads, to another machine. With `exclusions`, folders go whole. */
  | { kind: "sends"; exclusions?: Exclusions }
  /** Changes the settings of Codex, or the installed hooks: those in `files`, or else the project's. */
  | { kind: "configures"; what: "hooks" | "codex" }
  /** Starts a shell that waits for commands from the terminal. */
  | { kind: "opens-shell" };

/** The run-time words on which it depends whether an action happens. */
export interface Doubt {
  words: ShellWord[];
  /** What one of them would have to be. */
  mayBe: "option" | "subcommand" | "device" | "statement";
  /** Whether a word in that place is seldom anything else, as after `git push origin main`. */
  isLikely?: boolean;
}

/** An action, as a program's definition gives it. */
export type ProgramAction = ActionFacts & {
  /** The files that it is about. */
  files?: ShellWord[];
  doubt?: Doubt;
  /**
   * For an action that the line alone does not settle: whether it happens, given what is on disk.
   * @internal
   */
  onlyIf?: (kindOf: (path: ShellWord) => "file" | "folder" | "missing") => boolean;
};

/** One thing that a call does, beyond reading and writing files. */
export type Action = ActionFacts & {
  command: Command;
  /** It is `unknown` if there is a `doubt`, or if its command is one of `Analysis.suspected`. */
  certainty: "yes" | "unknown";
  doubt?: Doubt;
  files: NamedFile[];
  /**
   * The folders in which it may act, as in `Command`. For git, these are where it finds its
   * repository, so they differ from the command's after `--git-dir` or `--work-tree`.
   */
  folders: (string | undefined)[];
};
