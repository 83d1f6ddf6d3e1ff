import type { Analysis } from "@codex-kit/hooks/files";
import { reasonAgainst, type Wording } from "../losses/discards/judge.js";
import type { Rule, RuleContext, RuleResult } from "../rule.js";
import { actionsOf, judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";

export const gitDeleteRemote = { id: "git.delete-remote", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Deleting a remote's repository, tag, main branch or only copy of some commits.",
  denies: ["git push origin :topic", "git push origin --delete topic", "gh repo delete acme/app"],
  allows: ["git remote prune origin"],
};

const WORDING: Wording = {
  atStake: "a branch, a tag or a repository on the remote",
  advice: "That affects everyone, so leave it there.",
};

function check(call: Analysis, context?: RuleContext): RuleResult {
  const deletions = actionsOf(call, "discards").filter(({ what }) => what === "remote-ref");
  return judge(deletions, (action) => reasonAgainst(call, context, action, WORDING));
}
