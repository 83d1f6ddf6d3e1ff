import { basename, dirname } from "node:path";
import { jsonObjectIn } from "@codex-kit/protocol/internal";
import { entriesOf, positionOf } from "../../install/hooks-document.js";
import { gitOutput } from "./ask-git.js";
import type { ConfiguredHook } from "./configured-hooks.js";

/** How many of the latest moves of HEAD are searched. */
const MAX_MOVES = 30;
/** The moves that bring in what the user did not just write. */
const INCOMING_MOVE = /^(pull|merge|rebase|checkout|reset|cherry-pick)\b/;

/** One line of git's reflog. */
interface Move {
  commit: string;
  subject: string;
}

/** Says which git command brought a hook's entry into a checkout. Each version is read once. */
export class GitHistory {
  readonly #movesByFile = new Map<string, Move[]>();
  readonly #entriesByVersion = new Map<string, Map<string, string>>();

  /** A command such as `git pull`, or undefined if the entry was written here or came in a clone. */
  commandThatBrought({ path, position, matcher, handler }: ConfiguredHook): string | undefined {
    const current = JSON.stringify([matcher, handler]);
    let laterMove: Move | undefined;
    for (const move of this.#moves(path)) {
      if (this.#entriesAt(move.commit, path).get(position) !== current) {
        const name = INCOMING_MOVE.exec(laterMove?.subject ?? "")?.[1];
        return name && `git ${name}`;
      }
      laterMove = move;
    }
    return undefined;
  }

  #moves(path: string): Move[] {
    let moves = this.#movesByFile.get(path);
    if (moves) return moves;
    const args = ["reflog", "show", "--no-show-signature", `-${MAX_MOVES}`, "--format=%H %gs"];
    const lines = gitOutput(args, dirname(path))?.matchAll(/^(\w+) (.*)$/gm) ?? [];
    moves = Array.from(lines, ([, commit = "", subject = ""]) => ({ commit, subject }));
    this.#movesByFile.set(path, moves);
    return moves;
  }

  #entriesAt(commit: string, path: string): Map<string, string> {
    const version = `${commit} ${path}`;
    let entries = this.#entriesByVersion.get(version);
    if (entries) return entries;
    const text = gitOutput(["cat-file", "blob", `${commit}:./${basename(path)}`], dirname(path));
    entries = entriesByPosition(text ?? "");
    this.#entriesByVersion.set(version, entries);
    return entries;
  }
}

function entriesByPosition(text: string): Map<string, string> {
  const entries = new Map<string, string>();
  // A version that is missing, or is not JSON, has no entries.
  for (const entry of entriesOf(jsonObjectIn(text))) {
    entries.set(positionOf(entry), JSON.stringify([entry.group.matcher ?? null, entry.handler]));
  }
  return entries;
}
