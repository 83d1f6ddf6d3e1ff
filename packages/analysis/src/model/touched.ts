import type { PatchHunk } from "./patch.js";
import type { Opaque } from "./types.js";

/** A file that a tool call would change. */
export interface TouchedFile {
  /** Absolute. `..` is resolved as text, and symbolic links are not followed. */
  path: string;
  /** A move is a `delete` and an `add` or `write`. `write` may or may not create the file. */
  change: "add" | "update" | "delete" | "write";
  /** Set when the path may be a folder, all of which is touched, as by `rm -r`. */
  recursive?: true;
}

/** What a tool call would change. */
export interface TouchedFiles {
  files: TouchedFile[];
  /** While this is not empty, `files` may be incomplete. */
  opaque: Opaque[];
  /** The hunks of every patch in the call, also of one sent through the shell. */
  hunks: PatchHunk[];
}
