import type { Analysis } from "@codex-kit/hooks/files";
import { restoresNamedFiles } from "../losses/discards/changes.js";
import { reasonAgainst, type Wording } from "../losses/discards/judge.js";
import type { Rule, RuleContext, RuleResult } from "../rule.js";
import { judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { discardsOf } from "./support/repositories.js";

export const gitDiscardChanges = { id: "git.discard-changes", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Overwriting the edits in a whole folder. Files that are restored by name are saved.",
  denies: [
    "git checkout -- .",
    "git restore src",
    "git switch --discard-changes main",
    "git diff | git apply --reverse",
  ],
  allows: ["git restore --staged .", "git checkout main"],
};

const WORDING: Wording = {
  atStake: "uncommitted changes",
  advice:
    "They may be the user's. Set them aside with `git stash`, or restore by name only the files that you changed.",
};

function check(call: Analysis, context?: RuleContext): RuleResult {
  const discards = discardsOf(call, "changes").filter(({ how }) => how !== "reset");
  const wholesale = discards.filter((action) => !restoresNamedFiles(call, action));
  return judge(wholesale, (action) => reasonAgainst(call, context, action, WORDING));
}
