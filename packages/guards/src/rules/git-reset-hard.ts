import type { Analysis } from "@codex-kit/hooks/files";
import { reasonAgainst, type Wording } from "../losses/discards/judge.js";
import type { Rule, RuleContext, RuleResult } from "../rule.js";
import { judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { discardsOf } from "./support/repositories.js";

export const gitResetHard = { id: "git.reset-hard", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "A hard reset that loses edits or commits.",
  denies: ["git reset --hard HEAD~1", "git read-tree --reset -u HEAD", "gh pr checkout 12 --force"],
  allows: ["git reset --soft HEAD~1", "git reset HEAD notes.txt"],
};

const WORDING: Wording = {
  atStake: "uncommitted changes, or commits that no other branch has",
  advice:
    "Keep edits with `git stash` and commits with `git branch NAME`, or use `git reset --soft`.",
};

function check(call: Analysis, context?: RuleContext): RuleResult {
  const resets = discardsOf(call, "changes").filter(({ how }) => how === "reset");
  return judge(resets, (action) => reasonAgainst(call, context, action, WORDING));
}
