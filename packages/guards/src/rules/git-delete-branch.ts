import type { Analysis } from "@codex-kit/hooks/files";
import { askAbout, reasonAgainst, type Wording } from "../losses/discards/judge.js";
import type { Rule, RuleContext, RuleResult } from "../rule.js";
import { judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { discardsOf } from "./support/repositories.js";

export const gitDeleteBranch = { id: "git.delete-branch", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Deleting or resetting a branch whose commits are neither merged nor kept by another ref.",
  denies: ["git branch -D topic", "git update-ref -d refs/heads/topic"],
  allows: ["git branch -d topic"],
};

const WORDING: Wording = {
  atStake: "commits that were never merged",
  advice: "Leave the branch, or merge or push it first.",
};

function check(call: Analysis, context?: RuleContext): RuleResult {
  return judge(discardsOf(call, "branch"), (action) => {
    // `git checkout -B` mostly makes a new branch, and one that it moves keeps its reflog. So a
    // move is denied only for a loss that git confirms.
    if (action.revision) {
      const canAsk = context !== undefined && context.kind !== "test";
      if (!canAsk || askAbout(call, context, action) instanceof Error) return undefined;
    }
    return reasonAgainst(call, context, action, WORDING);
  });
}
