import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { discardsOf } from "./support/repositories.js";

export const gitDiscardChanges = { id: "git.discard-changes", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "A checkout, restore or switch that overwrites changes.",
  denies: [
    "git checkout -- .",
    "git restore src",
    "git switch --discard-changes main",
    "git diff | git apply --reverse",
  ],
  allows: ["git restore --staged .", "git checkout main"],
};

const REASON =
  "This overwrites uncommitted changes, which may be the user's, and git keeps no copy of them. Set them aside with `git stash push -- <paths>`, or undo your own edits with a patch.";

function check(call: Analysis): RuleResult {
  const discards = discardsOf(call, "changes").filter(({ how }) => how !== "reset");
  return judge(discards, () => REASON);
}
