// The commands of git that make, rewrite or destroy commits.
import type { ProgramAction } from "../../../model/action.js";
import { joinWords } from "../../../model/words.js";
import type { CommandRecord, Invocation, NestedCommand } from "../../types.js";
import { withOption } from "../doubts.js";
import { reading, writing } from "../effects.js";
import { withoutFiles } from "../family.js";
import { discardingChanges, droppingResolutions } from "./checkout.js";
import { hidesNoOption, LOG_OPTIONS, lists, showsChanges } from "./inspecting.js";
import { pathspecs, type Subcommands } from "./paths.js";
import { prunes } from "./pruning.js";

const SEQUENCING = `continue abort quit skip s|strategy= X|strategy-option= S|gpg-sign? no-verify
  e|edit no-edit q|quiet`;
const SUBMODULE = "f|force all init recursive remote b|branch=";
const FILTERS =
  "--env-filter --tree-filter --index-filter --parent-filter --msg-filter --commit-filter --tag-name-filter";

export function historyCommands(): Subcommands {
  const filters = FILTERS.split(" ");
  return {
    commit: {
      options: `m|message= F|file= C|reuse-message= c|reedit-message= t|template= author= date=
        fixup= squash= cleanup= trailer= pathspec-from-file= S|gpg-sign? no-gpg-sign
        u|untracked-files? n|no-verify verify a|all amend s|signoff e|edit no-edit p|patch i|include
        o|only q|quiet v|verbose allow-empty allow-empty-message dry-run reset-author`,
      effects: (call) => reading(call.values("--file", "--template")),
      actions: (call) =>
        call.has("--dry-run") ? [] : [{ kind: "stages", files: pathspecs(call.operands) }],
    },
    merge: resumable(`${SEQUENCING} m|message= F|file= ff no-ff ff-only squash no-commit signoff`),
    "cherry-pick revert": resumable(`continue abort quit skip n|no-commit m|mainline= s|signoff x
      e|edit no-edit strategy= X|strategy-option= S|gpg-sign?`),
    rebase: {
      ...resumable(`${SEQUENCING} x|exec= i|interactive onto= root C= f|force-rebase autosquash
        autostash r|rebase-merges? update-refs`),
      runs: (call) => call.values("--exec").map((script) => ({ script, folder: "unknown" })),
    },
    am: {
      options: "continue abort skip 3|3way s|signoff",
      effects: (call) => reading(call.operands),
    },
    "format-patch": {
      options: "o|output-directory= output= stdout",
      effects: (call) => [
        ...writing(call.value("-o"), { how: "folder" }),
        ...writing(call.value("--output")),
      ],
    },
    bisect: {
      effects: () => [],
      subcommands: {
        run: { optionsComeFirst: true, runs: ({ args }) => [{ words: args, folder: "unknown" }] },
      },
    },
    submodule: {
      options: "q|quiet cached",
      effects: () => [],
      readOnly: ({ operands: [first] }) => !first || first.text === "status",
      subcommands: {
        status: lists("cached recursive"),
        foreach: {
          options: "recursive q|quiet",
          optionsComeFirst: true,
          runs: ({ operands }) => [{ script: joinWords(operands), folder: "unknown" }],
        },
        "add init sync": withoutFiles(SUBMODULE),
        "deinit update": { ...withoutFiles(SUBMODULE), actions: resetsSubmodules },
      },
    },
    "filter-branch": {
      ...withoutFiles(`f|force d= subdirectory-filter= prune-empty ${filters.join("= ")}=`),
      // The filters run in a temporary copy of each commit.
      runs: (call): NestedCommand[] => [{ suspects: call.values(...filters), folder: "remote" }],
      actions: rewritesHistory,
    },
    "filter-repo": {
      ...withoutFiles("f|force analyze dry-run path= path-glob= invert-paths refs="),
      actions: rewritesHistory,
    },
    lfs: { subcommands: { migrate: { subcommands: { "import export": migration() } } } },
    reflog: {
      ...showsChanges(LOG_OPTIONS, false),
      // Any other first word is the reference to show, and the options after it are not checked.
      readOnly: (call) => {
        const [first, ...rest] = call.operands;
        const isReference = first?.known === true && rest.length === 0;
        const isSubcommand = /^(show|list|exists)$/.test(first?.text ?? "");
        if (isSubcommand) return call.options.length === 0;
        return (!first || isReference) && hidesNoOption(call);
      },
      subcommands: {
        "show list exists": showsChanges(LOG_OPTIONS, false),
        "expire delete drop": prunes(`expire= expire-unreachable= all n|dry-run rewrite updateref
          stale-fix verbose`),
      },
    },
    "pack-refs notes replace rerere commit-tree": withoutFiles(),
  };
}

/** A command that may stop at a conflict. */
function resumable(options: string): CommandRecord {
  return {
    options,
    effects: (call) => (call.has("--abort", "--skip") ? droppingResolutions() : []),
  };
}

export function rewritesHistory(call: Invocation): ProgramAction[] {
  const onlyLooks = call.args.length === 0 || call.has("--analyze", "--dry-run");
  return onlyLooks ? [] : [{ kind: "rewrites-history" }];
}

/** Without `--everything`, it rewrites only the commits that have not been pushed. */
function migration(): CommandRecord {
  return {
    ...withoutFiles("everything I|include= X|exclude= above="),
    actions: (call) => withOption(call, ["--everything"], { kind: "rewrites-history" }),
  };
}

function resetsSubmodules(call: Invocation): ProgramAction[] {
  // With --init, a forced update is how a fresh checkout gets its submodules.
  if (call.has("--init")) return [];
  const action = discardingChanges({ how: "submodule", targets: call.operands });
  return withOption(call, ["--force"], action);
}
