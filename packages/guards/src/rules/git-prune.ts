import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { discardsOf } from "./support/repositories.js";

export const gitPrune = { id: "git.prune", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Destroying reflogs or unreachable objects.",
  denies: ["git gc --prune=now", "git reflog expire --expire=now --all"],
  allows: ["git gc", "git prune --dry-run"],
};

const REASON =
  "Reflogs and unreachable objects are the only way to get lost commits back. Use a plain `git gc`, which keeps the recent ones.";

function check(call: Analysis): RuleResult {
  return judge(discardsOf(call, "reflog"), () => REASON);
}
