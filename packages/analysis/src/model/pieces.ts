// The parts of a word whose value comes at run time.

import type { Command } from "./command.js";
import type { WorkingDirectory } from "./directory.js";
import type { ShellWord } from "./types.js";

/** A part of a word. Its `text` is its value if that is known, and otherwise what was written. */
export type Piece =
  | { kind: "literal"; text: string }
  | GlobPiece
  | FolderPiece
  | GeneratedPiece
  | FoundPiece
  | UnknownPiece;

interface PathPiece {
  /** It is the value of an unquoted variable or substitution. It is still taken as one path. */
  isUnquoted?: true;
}

/** A made-up part of a name: a number such as `$$`, or the random letters of `mktemp`. */
export interface GeneratedPiece extends PathPiece {
  kind: "generated";
  text: string;
  standIn: string;
  glob?: string;
  /**
   * Under the `environment` option: the variable that it stands for, and that nothing sets.
   * @internal
   */
  unsetVariable?: string;
}

/** A wildcard: `*`, `**`, `?` or `[a-z]`. */
export interface GlobPiece extends PathPiece {
  kind: "glob";
  text: string;
  /** It only says what a name looks like, and cannot be matched against the disk. */
  isPattern?: boolean;
  /** It stands for one of its matches, as the variable of a loop does. */
  isOneMatch?: boolean;
  /**
   * On the last wildcard of a glob that has been expanded: how many of the characters after it
   * belong to the glob. Any others are added to each match, as `.bak` is in `"$file.bak"`.
   */
  tailLength?: number;
  /** It also matches a name that starts with a dot. */
  matchesHidden?: boolean;
}

/**
 * A path, or a name in one, that takes no more than the disk and the line to work out.
 * - `home`, `temporary`, and `user`, which is the last name of the home folder.
 * - As seen from `directory`: `current`, `repository`, `previous` (where `cd -` leads) and `pushed`
 *   (where `popd` leads).
 * - Of the path in `of`: `real` (with its links resolved), `parent`, and its last `name`.
 */
export interface FolderPiece extends PathPiece {
  kind: "folder";
  text: string;
  folder:
    | ("home" | "temporary" | "user")
    | ("current" | "repository" | "previous" | "pushed")
    | ("real" | "parent" | "name");
  of?: ShellWord;
  directory?: WorkingDirectory;
  /** It comes from `$TMPDIR`, which is not set everywhere. */
  mayBeUnset?: boolean;
}

/** A path that a program such as `find` comes upon in or below one of `folders`. */
export interface FoundPiece extends PathPiece {
  kind: "found";
  text: string;
  folders: ShellWord[];
  /** Whether only some of the paths are picked. */
  isFiltered: boolean;
  /** Globs, one of which the name of each path matches. */
  names?: string[];
  /** Its tests only spare some names, or take every file or folder, or pick by nothing but age. */
  picks?: "nearly-all" | "by-age";
  /** Nothing but `names` picks the paths, so every path with such a name is meant. */
  isPickedByName?: boolean;
  splits?: boolean;
}

/** Text that comes at run time. */
export interface UnknownPiece {
  kind: "unknown";
  text: string;
  /** It may break the word into several. */
  splits?: boolean;
  /** It is a variable that nothing in the line is sure to set. */
  mayBeUnset?: boolean;
  /** With `mayBeUnset`: its default, as in `${DIR:-.}`. Without one, it is then empty. */
  ifUnset?: Piece[];
  /** It is not empty, and starts with no `-`, `+` or `:`. A branch's name is such a value. */
  isPlain?: boolean;
  /** It is what git prints for `HEAD`, such as the name of the current branch. */
  isHead?: boolean;
  /** It is the pipe that stands for a process substitution, and not a file. */
  isPipe?: boolean;
  /** For such a pipe: what can be read from it, if the line spells that out. */
  content?: string;
  /** The commands whose output it is. */
  from?: Command[];
}
