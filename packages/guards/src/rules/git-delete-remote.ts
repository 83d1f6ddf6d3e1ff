import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { actionsOf, judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";

export const gitDeleteRemote = { id: "git.delete-remote", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Deleting a remote branch, tag or repository.",
  denies: ["git push origin :topic", "git push origin --delete topic", "gh repo delete acme/app"],
  allows: ["git remote prune origin"],
};

const REASON =
  "This deletes a branch, a tag or a repository on the remote, for everyone. Leave it there, or ask the user to delete it.";

function check(call: Analysis): RuleResult {
  const deletions = actionsOf(call, "discards").filter(({ what }) => what === "remote-ref");
  return judge(deletions, () => REASON);
}
