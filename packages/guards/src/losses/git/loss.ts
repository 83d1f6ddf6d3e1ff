import { count } from "@codex-kit/protocol/internal";
import { quote } from "../../quote.js";
import { listText } from "../wording.js";
import type { Change } from "./uncommitted.js";

/** What a command would take out of a repository for good. */
export interface Loss {
  files?: Change[];
  commits?: number;
  stashes?: number;
  /** A branch on a remote that everyone builds on. */
  sharedBranch?: string;
  /** Paths that are not worth a deny, but are saved in case they are lost too. */
  atRisk?: string[];
}

/** Such as "3 edited files and 2 commits that no other branch has". Undefined if nothing is lost. */
export function describeLoss(loss: Loss, keeper = "other branch"): string | undefined {
  const { files = [], commits = 0, stashes = 0, sharedBranch } = loss;
  const untracked = files.filter(({ state }) => state === "untracked").length;
  const edited = files.length - untracked;
  const parts = [
    edited > 0 && count(edited, "edited file"),
    untracked > 0 && count(untracked, "untracked file"),
    stashes > 0 && count(stashes, "stash", "stashes"),
    commits > 0 && `${count(commits, "commit")} that no ${keeper} has`,
    sharedBranch !== undefined && `the remote's history of ${quote(sharedBranch)}`,
  ];
  return listText(parts.filter((part) => part !== false)) || undefined;
}
