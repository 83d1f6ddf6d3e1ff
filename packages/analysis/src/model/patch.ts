/** What a patch does to one file. */
export interface PatchHunk {
  change: "add" | "update" | "delete";
  /** As written. `touchedFiles` gives the file that Codex takes it to mean. */
  path: string;
  /** Where an update moves the file. */
  moveTo?: string;
  /** Without their `+`. */
  addedLines: string[];
  /** Without their `-`. */
  removedLines: string[];
}

/** A patch as Codex reads it. */
export interface ParsedPatch {
  /** Empty when there is an `error`, since Codex then changes nothing. */
  hunks: PatchHunk[];
  /** Why Codex would refuse the text. */
  error?: string;
}
