import { limitsFrom, type SaveLimits } from "../losses/limits.js";
import { checkOptions, show } from "../options.js";
import * as disks from "../recommended/disks.js";
import { runsGuardCommand } from "../recommended/guard-commands.js";
import { changesGuardFiles } from "../recommended/guard-files.js";
import { writesToDevice } from "../recommended/raw-writes.js";
import { runsDownload } from "../recommended/remote-code.js";
import * as deletion from "../recommended/wide-deletion.js";
import type { Rule } from "../rule.js";
import { filesUnsaved, savingWithin } from "./files-unsaved.js";
import { gitClean } from "./git-clean.js";
import { gitDeleteBranch } from "./git-delete-branch.js";
import { gitDeleteRemote } from "./git-delete-remote.js";
import { gitDiscardChanges } from "./git-discard-changes.js";
import { gitDropStash } from "./git-drop-stash.js";
import { gitForcePush } from "./git-force-push.js";
import { gitForceWithLease } from "./git-force-with-lease.js";
import { gitInternals } from "./git-internals.js";
import { gitPrune } from "./git-prune.js";
import { gitRemoveWorktree } from "./git-remove-worktree.js";
import { gitResetHard } from "./git-reset-hard.js";
import { gitRewriteHistory } from "./git-rewrite-history.js";
import { secretsChange } from "./secrets-change.js";
import { secretsInText } from "./secrets-in-text.js";
import { secretsRead } from "./secrets-read.js";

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
  filesUnsaved,
  { id: "files.wide-delete", check: deletion.deletesWidely },
  { id: "files.empty-variable", check: deletion.deletesWidelyIfEmpty },
  { id: "disk.raw-write", check: writesToDevice },
  { id: "disk.format", check: disks.formats },
  { id: "disk.destroy-volume", check: disks.destroysVolume },
  secretsRead,
  secretsChange,
  secretsInText,
  { id: "net.run-download", check: runsDownload },
  { id: "guards.files", check: changesGuardFiles },
  { id: "guards.commands", check: runsGuardCommand },
] as const;

/** The stable id of a recommended rule. */
export type RecommendedRuleId = (typeof RULES)[number]["id"];

/** Which recommended rules to use. */
export interface RecommendedOptions {
  /** The rules to turn off. An id that does not exist is an error. */
  except?: readonly RecommendedRuleId[];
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
  const except: string[] = [options.except ?? []].flat();
  const ids: string[] = RULES.map(({ id }) => id);
  for (const id of except) {
    if (ids.includes(id)) continue;
    throw new TypeError(
      `There is no recommended rule ${show(id)}. The ids are: ${ids.join(", ")}.`,
    );
  }
  const saving = savingWithin(limitsFrom(options.saves));
  const rules = RULES.filter(({ id }) => !except.includes(id));
  return rules.map((rule) => (rule === filesUnsaved ? saving : { ...rule }));
}
