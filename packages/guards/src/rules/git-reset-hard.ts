import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { discardsOf } from "./support/repositories.js";

export const gitResetHard = { id: "git.reset-hard", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "A hard reset, also by `gh pr checkout --force`.",
  denies: ["git reset --hard HEAD~1", "git read-tree --reset -u HEAD", "gh pr checkout 12 --force"],
  allows: ["git reset --soft HEAD~1", "git reset HEAD notes.txt"],
};

const REASON =
  "A hard reset destroys uncommitted changes for good. Use `git stash` first and then `git reset --keep`, or use `git reset --soft`.";

function check(call: Analysis): RuleResult {
  const resets = discardsOf(call, "changes").filter(({ how }) => how === "reset");
  return judge(resets, () => REASON);
}
