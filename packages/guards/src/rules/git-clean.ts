import type { Analysis } from "@codex-kit/hooks/files";
import { reasonAgainst, type Wording } from "../losses/discards/judge.js";
import type { Rule, RuleContext, RuleResult } from "../rule.js";
import { judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { discardsOf } from "./support/repositories.js";

export const gitClean = { id: "git.clean", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "A clean that takes more than a build's output.",
  denies: ["git clean -fd", "git ls-files --others | xargs rm"],
  allows: ["git clean -nd"],
};

const WORDING: Wording = {
  atStake: "untracked files, of which git has no copy",
  advice: "List them with `git clean -n`, and remove by name only those that you made.",
};

function check(call: Analysis, context?: RuleContext): RuleResult {
  return judge(discardsOf(call, "untracked"), (action) =>
    reasonAgainst(call, context, action, WORDING),
  );
}
