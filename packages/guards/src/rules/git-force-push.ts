import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { actionsOf, judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";

export const gitForcePush = { id: "git.force-push", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "A forced or mirrored push.",
  denies: ["git push origin +main", "git push --force", "git push --mirror backup"],
  allows: ["git push -u origin topic", "git push --force --dry-run"],
};

const REASON =
  "A forced or mirrored push overwrites commits on the remote, which may be other people's. Push new commits without force, or use `--force-with-lease` on a branch of your own.";

function check(call: Analysis): RuleResult {
  const pushes = actionsOf(call, "overwrites-remote").filter(({ lease }) => !lease);
  return judge(pushes, () => REASON);
}
