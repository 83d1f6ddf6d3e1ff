// The rule for deleting the files that git does not track.
import type { AnalysedCommand, Analysis } from "@codex-kit/hooks/files";
import { has, programOf } from "../commands.js";
import { pipelineBehind } from "../pipelines.js";
import type { RuleResult } from "../rule.js";
import { type GitCall, gitCalls, hasSetting, hiddenOptions, isDryRun } from "./git-calls.js";

export function cleans(call: Analysis): RuleResult {
  const deletes = (git: GitCall): boolean => {
    if (isDryRun(git)) return false;
    const needsNoForce = hasSetting(git, /^clean\.requireforce=(false|no|off|0)$/);
    return has(git, "-f", "--force") || needsNoForce || hiddenOptions(git) !== undefined;
  };
  if (!gitCalls(call, "clean").some(deletes) && !removesUntracked(call)) return undefined;
  return "This deletes untracked files, of which git has no copy. List them with `git clean -n`, and remove by name only those that you made.";
}

/** As in `git ls-files --others | xargs rm`, which is a clean by other means. */
function removesUntracked(call: Analysis): boolean {
  const listings = gitCalls(call, "ls-files").filter((git) => has(git, "-o", "--others"));
  const untrackedListings = commandsOnWholeTree(listings);
  const statuses = commandsOnWholeTree(gitCalls(call, "status"));

  return call.effects.some((effect) => {
    if (effect.kind !== "delete" || effect.how) return false;
    const [first, ...filters] = pipelineBehind(effect);
    if (!first) return false;
    if (filters.length === 0) return untrackedListings.has(first);
    return statuses.has(first) && filters.every(keepsAllUntracked);
  });
}

function commandsOnWholeTree(uses: GitCall[]): Set<AnalysedCommand> {
  const withoutPaths = uses.filter(({ operands }) => operands.length === 0);
  return new Set(withoutPaths.map(({ command }) => command));
}

/** Whether a filter of git's status only cuts out the paths, or picks the lines that start with `??`. */
function keepsAllUntracked(filter: AnalysedCommand): boolean {
  const program = programOf(filter);
  if (!/^(e?grep|rg)$/.test(program)) return /^(cut|awk|sed|tr)$/.test(program);
  const pattern = filter.args.at(-1)?.text ?? "";
  return /^\^?(\\?\?){1,2} ?$/.test(pattern);
}
