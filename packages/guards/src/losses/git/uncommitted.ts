// The work in a working tree that no commit holds.
import { entryAt } from "../entry.js";
import { withoutCommitted } from "./committed.js";
import type { Repository } from "./repository.js";

/** A file that differs from the last commit. A file that was only deleted is not one. */
export interface Change {
  path: string;
  /** `staged` means that the index holds the file as it is on disk. */
  state: "edited" | "staged" | "untracked";
}

/** A part of a working tree, as a command of git names it. */
export interface Scope {
  /** The folder that the pathspecs start from. */
  folder?: string;
  /** Default: the whole tree. */
  pathspecs?: string[];
}

/** Lists edited and untracked files, and leaves out ignored ones. */
export function changesIn(repository: Repository, scope: Scope = {}): Change[] {
  const { folder, pathspecs = [":/"] } = scope;
  // In a submodule, git would run under another config, whose filters are still on.
  const options = ["--untracked-files=all", "--no-renames", "--ignore-submodules=all"];
  const lines = repository.list(["status", "--porcelain", "-z", ...options, "--", ...pathspecs], {
    folder,
    settings: repository.withoutFilters(),
  });
  const listed = lines.flatMap((line): Change[] => {
    const state = stateOf(line.slice(0, 2));
    return state ? [{ path: repository.pathOf(line.slice(3)), state }] : [];
  });
  return [...listed, ...hiddenEdits(repository, pathspecs, folder)];
}

/** Reads the two letters of a status, which are about the index and about the file on disk. */
function stateOf(letters: string): Change["state"] | undefined {
  if (letters === "??") return "untracked";
  if (letters === " D" || letters === "D ") return undefined;
  return letters.endsWith(" ") ? "staged" : "edited";
}

/** The edits to files marked `assume-unchanged` or `skip-worktree`, which a status does not show. */
function hiddenEdits(repository: Repository, pathspecs: string[], folder?: string): Change[] {
  const question = ["ls-files", "-v", "-z", "--full-name", "--", ...pathspecs];
  const flagged = repository.list(question, { folder }).filter((line) => /^[a-zS]/.test(line));
  const entries = flagged.flatMap((line) => entryAt(repository.pathOf(line.slice(2))) ?? []);
  const files = entries.filter(({ kind }) => kind !== "folder");
  return withoutCommitted(repository, files).map(({ path }) => ({ path, state: "edited" }));
}
