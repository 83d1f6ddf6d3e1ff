import { exceptIn } from "../exceptions.js";
import { limitsFrom, type SaveLimits } from "../losses/limits.js";
import { checkedGlobs, checkOptions, show } from "../options.js";
import type { Rule } from "../rule.js";
import { cloudDestroy } from "./cloud-destroy.js";
import { dataReset } from "./data-reset.js";
import { diskDestroyVolume } from "./disk-destroy-volume.js";
import { diskFormat } from "./disk-format.js";
import { diskRawWrite } from "./disk-raw-write.js";
import { filesEmptyVariable } from "./files-empty-variable.js";
import { filesUnsaved, savingWithin } from "./files-unsaved.js";
import { filesWideDelete } from "./files-wide-delete.js";
import { gitClean } from "./git-clean.js";
import { gitDeleteBranch } from "./git-delete-branch.js";
import { gitDeleteRemote } from "./git-delete-remote.js";
import { gitDeleteRepository } from "./git-delete-repository.js";
import { gitDiscardChanges } from "./git-discard-changes.js";
import { gitDropStash } from "./git-drop-stash.js";
import { gitForcePush } from "./git-force-push.js";
import { gitForceWithLease } from "./git-force-with-lease.js";
import { gitInternals } from "./git-internals.js";
import { gitPrune } from "./git-prune.js";
import { gitRemoveWorktree } from "./git-remove-worktree.js";
import { gitResetHard } from "./git-reset-hard.js";
import { gitRewriteHistory } from "./git-rewrite-history.js";
import { guardsCommands } from "./guards-commands.js";
import { guardsFiles } from "./guards-files.js";
import { netRunDownload } from "./net-run-download.js";
import { secretsChange } from "./secrets-change.js";
import { secretsInOutput } from "./secrets-in-output.js";
import { secretsInText } from "./secrets-in-text.js";
import { secretsRead } from "./secrets-read.js";
import { shellInteractive } from "./shell-interactive.js";

const RULES = [
  gitResetHard,
  gitDiscardChanges,
  gitClean,
  gitDropStash,
  gitRemoveWorktree,
  gitForcePush,
  gitForceWithLease,
  gitDeleteRemote,
  gitDeleteBranch,
  gitRewriteHistory,
  gitPrune,
  gitInternals,
  gitDeleteRepository,
  filesUnsaved,
  filesWideDelete,
  filesEmptyVariable,
  diskRawWrite,
  diskFormat,
  diskDestroyVolume,
  dataReset,
  cloudDestroy,
  secretsRead,
  secretsChange,
  secretsInText,
  secretsInOutput,
  netRunDownload,
  shellInteractive,
  guardsFiles,
  guardsCommands,
] as const;

/** The stable id of a recommended rule. */
export type RecommendedRuleId = (typeof RULES)[number]["id"];

/** The rules that see no path for an exception to match, each with what to do instead. */
const RULES_WITHOUT_PATHS: Partial<Record<RecommendedRuleId, string>> = {
  "secrets.in-output":
    "An output has no path. Lift secrets.read for a file, and its values are not masked either.",
  "files.empty-variable": "Its paths are only known at run time. Lift the whole rule, or keep it.",
  "disk.format": "It does not match devices by their paths. Lift the whole rule, or keep it.",
};

/** Lifts a rule for some paths. What names no file goes by the folder in which it happens. */
export interface RuleException {
  rule: RecommendedRuleId;
  /** Globs, as `protect` takes them. */
  paths: string | readonly string[];
}

/** Which recommended rules to use. */
export interface RecommendedOptions {
  /** The rules to turn off, wholly or for some paths. An id that does not exist is an error. */
  except?: readonly (RecommendedRuleId | RuleException)[];
  /** How much `files.unsaved` saves, and for how long. */
  saves?: SaveLimits;
}

/**
 * The rules that stop mistakes that cannot be undone: losing uncommitted work or history, wide
 * deletion, harm to disks, exposing secrets, running a download, and turning the guards off.
 *
 * @example
 * export default guard(recommended({ except: ["git.delete-branch"] }));
 */
export function recommended(options: RecommendedOptions = {}): Rule[] {
  checkOptions("recommended", options, { except: "any", saves: "any" });
  const except = [options.except ?? []].flat();
  for (const exception of except) checkException(exception);

  const saving = savingWithin(limitsFrom(options.saves));
  const rules: Rule[] = RULES.filter(({ id }) => !except.includes(id));
  return rules.map((rule) => withExceptions(rule === filesUnsaved ? saving : rule, except));
}

function checkException(exception: RecommendedRuleId | RuleException): void {
  const ids: string[] = RULES.map(({ id }) => id);
  const id = typeof exception === "string" ? exception : exception?.rule;
  if (!ids.includes(id)) {
    throw new TypeError(
      `There is no recommended rule ${show(id ?? exception)}. The ids are: ${ids.join(", ")}.`,
    );
  }
  if (typeof exception === "string") return;

  checkOptions("An exception", exception, { rule: "any", paths: "any" });
  const obstacle = RULES_WITHOUT_PATHS[id];
  if (obstacle) throw new TypeError(`${id} cannot be lifted for some paths. ${obstacle}`);
}

function withExceptions(rule: Rule, except: (RecommendedRuleId | RuleException)[]): Rule {
  let narrowed = { ...rule };
  for (const exception of except) {
    if (typeof exception === "string" || exception.rule !== rule.id) continue;
    narrowed = exceptIn(narrowed, checkedGlobs('The "paths" of an exception', exception.paths));
  }
  return narrowed;
}
