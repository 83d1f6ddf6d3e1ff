// The rule for deleting the files that git does not track.
import type { AnalysedCommand, Analysis } from "@codex-kit/hooks/files";
import { has, programOf, textsOf } from "../commands.js";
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
    const { kind, how, path, command } = effect;
    if (kind !== "delete" || how || path !== undefined) return false;
    // However `xargs` or a loop then spells each path, it has come from the listing.
    if (command?.stdin.from.some((source) => untrackedListings.has(source))) return true;

    const [first, ...filters] = pipelineBehind(effect);
    if (!first) return false;
    if (untrackedListings.has(first)) return filters.every(keepsAllUntracked);
    // Without a filter, the lines of a status are not paths.
    return statuses.has(first) && filters.length > 0 && filters.every(keepsAllUntracked);
  });
}

function commandsOnWholeTree(uses: GitCall[]): Set<AnalysedCommand> {
  const withoutPaths = uses.filter(({ operands }) => operands.length === 0);
  return new Set(withoutPaths.map(({ command }) => command));
}

/** Whether a filter only reshapes the lines of a listing, or picks those that start with `??`. */
function keepsAllUntracked(filter: AnalysedCommand): boolean {
  const program = programOf(filter);
  const expression = filter.args.at(-1)?.text ?? "";
  if (/^(e?grep|rg)$/.test(program)) return /^\^?(\\?\?){1,2} ?$/.test(expression);
  if (!/^(awk|sed)$/.test(program)) return /^(cut|tr|sort)$/.test(program);

  const picksUntracked = /\?\\?\?/.test(expression);
  const takesEveryLine =
    /^(\{ ?print|s\W)/.test(expression) && !textsOf(filter.args).includes("-n");
  return picksUntracked || takesEveryLine;
}
