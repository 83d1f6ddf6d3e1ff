// The commands of git for branches, tags and settings. Most both list and change them.
import type { ProgramAction } from "../../../model/action.js";
import type { CommandRecord, Invocation } from "../../types.js";
import { withHiddenOption } from "../doubts.js";
import { mentioning, reading, valuesAfter } from "../effects.js";
import { storesArguments, withoutFiles } from "../family.js";
import { movingBranch } from "./checkout.js";
import { plainName, REF_LIST_OPTIONS } from "./inspecting.js";
import { listsMergedBranches } from "./listings.js";
import type { Subcommands } from "./paths.js";

export function referenceCommands(): Subcommands {
  return {
    branch: {
      ...withoutFiles(`${REF_LIST_OPTIONS} l|list a|all r|remotes v|verbose show-current abbrev?
        no-abbrev q|quiet !d|delete !D !f|force !m|move !M !c|copy !C !u|set-upstream-to=
        !unset-upstream !t|track? !no-track !edit-description`),
      implies: { "-D": "--delete --force", "-M": "--move --force", "-C": "--copy --force" },
      prints: (call) => (call.has("--show-current") ? plainName("HEAD") : undefined),
      actions: branchActions,
      readOnly: onlyLists,
    },
    tag: {
      options: `${REF_LIST_OPTIONS} l|list n? !a|annotate !s|sign !u|local-user= !f|force !d|delete
        !v|verify !m|message= !F|file= !e|edit`,
      effects: (call) => reading(call.values("--file")),
      readOnly: onlyLists,
    },
    "symbolic-ref": {
      ...withoutFiles("short q|quiet !d|delete !m="),
      prints: (call) =>
        call.operands.length === 1 ? plainName(call.operands[0]?.text) : undefined,
      readOnly: ({ operands }) => operands.length === 1 && !operands[0]?.splits,
    },
    "update-ref": { ...withoutFiles("d m= no-deref stdin z"), actions: refActions },
    config: config(),
  };
}

function branchActions(call: Invocation): ProgramAction[] {
  // A remote-tracking branch comes back with the next fetch.
  if (call.has("--remotes")) return [];
  if (call.operands.length > 0 && call.operands.every(listsMergedBranches)) return [];
  const deletion: ProgramAction = { kind: "discards", what: "branch", targets: call.operands };
  if (call.has("-D") || (call.has("--delete") && call.has("--force"))) return [deletion];
  const [first, second] = call.operands;
  if (call.has("-M", "-C") || (call.has("--force") && call.has("--move", "--copy"))) {
    return second ? movingBranch(second, first) : movingBranch(first);
  }
  if (call.has("--force") && first?.known) return movingBranch(first, second);
  // A lone word cannot be both the option and the branch.
  const mayHoldBoth = call.operands.length > 1 || call.operands[0]?.splits;
  return mayHoldBoth ? withHiddenOption(call, deletion) : [];
}

function refActions(call: Invocation): ProgramAction[] {
  const [ref, revision] = call.operands;
  if (!ref) return [];
  if (!call.has("-d")) return movingBranch(valuesAfter("refs/heads/", [ref])[0], revision);
  if (ref.text === "refs/stash") return [{ kind: "discards", what: "stash" }];
  const targets = ref.text === "HEAD" ? [ref] : valuesAfter("refs/heads/", [ref]);
  return targets.length > 0 ? [{ kind: "discards", what: "branch", targets }] : [];
}

/** With an operand, `git branch` and `git tag` make a reference, unless an option asks for a list. */
function onlyLists(call: Invocation): boolean {
  if (call.operands.length === 0) return true;
  return call.has(
    "--list",
    "--contains",
    "--no-contains",
    "--merged",
    "--no-merged",
    "--points-at",
  );
}

function config(): CommandRecord {
  return {
    options: `get get-all get-regexp l|list global system local worktree show-origin show-scope
      name-only z|null bool int type= default= !f|file= !blob= !add !unset !unset-all !replace-all
      !rename-section !remove-section !e|edit`,
    // git stops reading options at the name of the setting.
    optionsComeFirst: true,
    effects: (call) => mentioning(call.values("--file")),
    actions: (call) => (call.operands.length > 1 ? storesArguments(call) : []),
    readOnly: (call) => {
      if (call.has("--get", "--get-all", "--get-regexp", "--list")) return true;
      const [first, ...rest] = call.operands;
      if (!first?.known) return false;
      if (first.text === "get") return rest.length === 1 && /^\w/.test(rest[0]?.text ?? "");
      return rest.length === 0 && (first.text === "list" || first.text.includes("."));
    },
  };
}
