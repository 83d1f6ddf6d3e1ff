import type { Analysis } from "@codex-kit/hooks/files";
import { reasonAgainst, type Wording } from "../losses/discards/judge.js";
import type { Rule, RuleContext, RuleResult } from "../rule.js";
import { actionsOf, judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";

export const gitForceWithLease = { id: "git.force-with-lease", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "A push with a lease to `main`, `master` or the default branch.",
  denies: ["git push --force-with-lease origin main"],
  allows: ["git push origin main"],
};

const WORDING: Wording = {
  atStake: "commits on a branch that may be the remote's main one",
  advice: "Others build on the main branch, so push new commits without force.",
};

function check(call: Analysis, context?: RuleContext): RuleResult {
  const pushes = actionsOf(call, "overwrites-remote").filter(({ lease }) => lease);
  return judge(pushes, (action) => reasonAgainst(call, context, action, WORDING));
}
