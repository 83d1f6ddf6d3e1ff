import type { Analysis } from "@codex-kit/hooks/files";
import { reasonAgainst, type Wording } from "../losses/discards/judge.js";
import type { Rule, RuleContext, RuleResult } from "../rule.js";
import { judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { discardsOf } from "./support/repositories.js";

export const gitDropStash = { id: "git.drop-stash", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Dropping a stash that has not been applied.",
  denies: ["git stash clear", "git stash drop"],
  allows: ["git stash pop"],
};

const WORDING: Wording = {
  atStake: "a stash that may be the only copy of someone's work",
  advice: "Leave it, or use `git stash pop`, which drops it only once it is applied.",
};

function check(call: Analysis, context?: RuleContext): RuleResult {
  return judge(discardsOf(call, "stash"), (action) =>
    reasonAgainst(call, context, action, WORDING),
  );
}
