import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { discardsOf } from "./support/repositories.js";

export const gitDeleteBranch = { id: "git.delete-branch", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Deleting a branch by force.",
  denies: ["git branch -D topic", "git update-ref -d refs/heads/topic"],
  allows: ["git branch -d topic"],
};

const REASON =
  "Deleting a branch by force loses the commits that were never merged. Use `git branch -d`, and ask the user if git refuses.";

function check(call: Analysis): RuleResult {
  return judge(discardsOf(call, "branch"), () => REASON);
}
