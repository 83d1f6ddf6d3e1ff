import type { Analysis } from "@codex-kit/hooks/files";
import type { Rule, RuleResult } from "../rule.js";
import { judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { discardsOf } from "./support/repositories.js";

export const gitClean = { id: "git.clean", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "A forced clean, or handing every untracked file to `rm`.",
  denies: ["git clean -fd", "git ls-files --others | xargs rm"],
  allows: ["git clean -nd"],
};

const REASON =
  "This deletes untracked files, of which git has no copy. List them with `git clean -n`, and remove by name only those that you made.";

function check(call: Analysis): RuleResult {
  return judge(discardsOf(call, "untracked"), () => REASON);
}
