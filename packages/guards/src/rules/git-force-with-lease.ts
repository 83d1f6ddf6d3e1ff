import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { actionsOf, judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";

export const gitForceWithLease = { id: "git.force-with-lease", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "A forced push with a lease.",
  denies: ["git push --force-with-lease origin main"],
  allows: ["git push origin main"],
};

const REASON =
  "Even with a lease, a forced push replaces commits that others may have built on. Push new commits without force, or ask the user to do it.";

function check(call: Analysis): RuleResult {
  const pushes = actionsOf(call, "overwrites-remote").filter(({ lease }) => lease);
  return judge(pushes, () => REASON);
}
