import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { actionsOf, judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { isInNewRepository } from "./support/repositories.js";

export const gitRewriteHistory = { id: "git.rewrite-history", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Rewriting the whole history.",
  denies: [
    "git filter-repo --path src",
    "git lfs migrate import --everything",
    "bfg --delete-files big.bin",
  ],
  allows: ["git rebase main", "git filter-repo --analyze"],
};

const REASON =
  "This rewrites the whole history, and every clone of it then disagrees. Make the change in a new commit, or ask the user to do the rewrite.";

function check(call: Analysis): RuleResult {
  const rewrites = actionsOf(call, "rewrites-history");
  return judge(
    rewrites.filter((one) => !isInNewRepository(call, one)),
    () => REASON,
  );
}
