import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { discardsOf } from "./support/repositories.js";

export const gitDropStash = { id: "git.drop-stash", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Dropping or clearing the stash.",
  denies: ["git stash clear", "git stash drop"],
  allows: ["git stash pop"],
};

const REASON =
  "A dropped stash may be the only copy of someone's work. Leave it, or use `git stash pop`, which drops it only once it is applied.";

function check(call: Analysis): RuleResult {
  return judge(discardsOf(call, "stash"), () => REASON);
}
