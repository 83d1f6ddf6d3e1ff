// The work in a working tree that no commit holds.
import { inRealFolder } from "@codex-kit/protocol/internal";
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
    settings: repository.withoutFilters(folder),
  });
  const states = new Map<string, Change["state"]>();
  const deleted: string[] = [];
  for (const line of lines) {
    const [letters, name] = [line.slice(0, 2), line.slice(3)];
    if (letters === " D" || letters === "D ") deleted.push(name);
    else states.set(repository.pathOf(name), stateOf(letters));
  }

  // A status says nothing of flagged files, nor of what lies in the place of a deleted one.
  const unseen = [...deleted, ...flaggedIn(repository, pathspecs, folder)];
  const found = unseen.flatMap((name) => entryAt(repository.pathOf(name)) ?? []);
  // If a link has taken the place of a folder, what lies behind it is no part of this tree.
  const entries = found.filter(({ path }) => inRealFolder(path) === path);
  for (const { path } of withoutCommitted(repository, entries)) states.set(path, "edited");
  return [...states].map(([path, state]) => ({ path, state }));
}

/** Reads the two letters of a status, which are about the index and about the file on disk. */
function stateOf(letters: string): Change["state"] {
  if (letters === "??") return "untracked";
  return letters.endsWith(" ") ? "staged" : "edited";
}

/** The names of the files marked `assume-unchanged` or `skip-worktree`. */
function flaggedIn(repository: Repository, pathspecs: string[], folder?: string): string[] {
  const question = ["ls-files", "-v", "-z", "--full-name", "--", ...pathspecs];
  const flagged = repository.list(question, { folder }).filter((line) => /^[a-zS]/.test(line));
  return flagged.map((line) => line.slice(2));
}
