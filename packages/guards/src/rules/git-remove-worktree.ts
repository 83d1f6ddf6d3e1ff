import type { Action, Analysis } from "@codex-kit/hooks/files";
import { reasonAgainst, type Wording } from "../losses/discards/judge.js";
import { remembered } from "../remembered.js";
import type { Rule, RuleContext, RuleResult } from "../rule.js";
import { actionsOf, judge } from "./support/actions.js";
import type { RuleManual } from "./support/manual.js";
import { discardsOf, isMadeByLine } from "./support/repositories.js";

export const gitRemoveWorktree = { id: "git.remove-worktree", check } as const satisfies Rule;

export const manual: RuleManual = {
  stops: "Removing a worktree that holds uncommitted work.",
  denies: ["git worktree remove --force ../topic"],
  allows: ["git worktree remove ../topic"],
};

const WORDING: Wording = {
  atStake: "the uncommitted changes of a worktree",
  advice: "Commit or stash them, and remove it without `--force`.",
};

function check(call: Analysis, context?: RuleContext): RuleResult {
  const removals = discardsOf(call, "worktree").filter((one) => !isAddedByLine(call, one));
  return judge(removals, (action) => reasonAgainst(call, context, action, WORDING));
}

/** A worktree that the same line adds holds nobody's work. */
function isAddedByLine(call: Analysis, { files: [folder] }: Action): boolean {
  if (!folder) return false;
  if (folder.path !== undefined) return isMadeByLine(call, "worktree", folder.path);
  // The path comes at run time, or the removal runs later, as in a trap.
  return addedWords(call).has(folder.word);
}

const addedWords = /*@__PURE__*/ remembered((call: Analysis) => {
  const additions = actionsOf(call, "creates").filter(({ what }) => what === "worktree");
  return new Set(additions.flatMap(({ files }) => files.map(({ word }) => word)));
});
