import { checkOptions, show } from "../options.js";
import type { Rule } from "../rule.js";
import * as disks from "./disks.js";
import { runsGuardCommand } from "./guard-commands.js";
import { changesGuardFiles } from "./guard-files.js";
import * as history from "./history.js";
import { writesToDevice } from "./raw-writes.js";
import { runsDownload } from "./remote-code.js";
import { writesSecretText } from "./secret-text.js";
import * as secrets from "./secrets.js";
import * as work from "./uncommitted-work.js";
import { cleans } from "./untracked-files.js";
import * as deletion from "./wide-deletion.js";

const CHECKS = {
  "git.reset-hard": work.resetsHard,
  "git.discard-changes": work.discardsChanges,
  "git.clean": cleans,
  "git.drop-stash": work.dropsStash,
  "git.remove-worktree": work.removesWorktree,
  "git.force-push": history.forcesPush,
  "git.force-with-lease": history.forcesPushWithLease,
  "git.delete-remote": history.deletesRemoteRef,
  "git.delete-branch": history.deletesBranch,
  "git.rewrite-history": history.rewritesHistory,
  "git.prune": history.prunes,
  "git.internals": history.changesInternals,
  "files.wide-delete": deletion.deletesWidely,
  "files.empty-variable": deletion.deletesWidelyIfEmpty,
  "disk.raw-write": writesToDevice,
  "disk.format": disks.formats,
  "disk.destroy-volume": disks.destroysVolume,
  "secrets.read": secrets.readsSecret,
  "secrets.change": secrets.changesSecret,
  "secrets.in-text": writesSecretText,
  "net.run-download": runsDownload,
  "guards.files": changesGuardFiles,
  "guards.commands": runsGuardCommand,
} satisfies Record<string, Rule["check"]>;

/** The stable id of a recommended rule. */
export type RecommendedRuleId = keyof typeof CHECKS;

/** Which recommended rules to use. */
export interface RecommendedOptions {
  /** The rules to turn off. An id that does not exist is an error. */
  except?: readonly RecommendedRuleId[];
}

/**
 * The rules that stop mistakes that cannot be undone: losing uncommitted work or history, wide
 * deletion, harm to disks, exposing secrets, running a download, and turning the guards off.
 *
 * @example
 * export default guard(recommended({ except: ["git.delete-branch"] }));
 */
export function recommended(options: RecommendedOptions = {}): Rule[] {
  checkOptions("recommended", options, { except: "any" });
  const except: string[] = [options.except ?? []].flat();
  for (const id of except) {
    if (Object.hasOwn(CHECKS, id)) continue;
    const ids = Object.keys(CHECKS).join(", ");
    throw new TypeError(`There is no recommended rule ${show(id)}. The ids are: ${ids}.`);
  }
  const rules = Object.entries(CHECKS).map(([id, check]) => ({ id, check }));
  return rules.filter(({ id }) => !except.includes(id));
}
