// The commands of git that change the files of the working tree, or the index.
import type { ProgramAction } from "../../../model/action.js";
import { concatenate, known } from "../../../model/words.js";
import type { CommandRecord, Invocation, ProgramEffect } from "../../types.js";
import { withOption } from "../doubts.js";
import {
  deleting,
  HERE,
  orHere,
  reading,
  SOME_INSIDE,
  writing,
  writingOutput,
} from "../effects.js";
import { doing, withoutFiles } from "../family.js";
import { patchEffects } from "../patches.js";
import { moveEffects } from "../writers.js";
import {
  checkout,
  discardingChanges,
  droppingResolutions,
  movingBranch,
  onlySettlesConflict,
  restoring,
  rewritingTree,
} from "./checkout.js";
import { LOG_OPTIONS, lists, showsChanges } from "./inspecting.js";
import { revertingDiff } from "./listings.js";
import {
  excludedPathspecs,
  isWholeTree,
  PATHSPEC_FILE,
  pathspecs,
  pathspecsOf,
  repositoryRoot,
  type Subcommands,
} from "./paths.js";

export function worktreeCommands(): Subcommands {
  return {
    "add|stage": {
      ...withoutFiles(`A|all u|update f|force n|dry-run p|patch i|interactive N|intent-to-add
        v|verbose chmod= ${PATHSPEC_FILE}`),
      actions: addActions,
    },
    rm: {
      options: `f|force r cached n|dry-run q|quiet ignore-unmatch ${PATHSPEC_FILE}`,
      effects: (call) =>
        call.has("--cached", "--dry-run")
          ? []
          : deleting(pathspecsOf(call), { recursive: call.has("-r"), reach: "repository" }),
      actions: removeActions,
    },
    mv: {
      options: "f|force n|dry-run k v|verbose",
      effects: (call) => {
        const effects = call.has("--dry-run") ? [] : moveEffects(call, pathspecs(call.operands));
        return effects.map((one) =>
          one.kind === "delete" ? { ...one, reach: "repository" } : one,
        );
      },
    },
    checkout: checkout(),
    "checkout-index": {
      options: "f|force a|all u|index q|quiet n|no-create prefix= stage= temp stdin z",
      actions: (call) => {
        if (call.has("--prefix", "--temp")) return [];
        const action = discardingChanges({ how: "restore", targets: call.operands });
        return withOption(call, ["--force"], action);
      },
    },
    switch: {
      options: `c|create= C|force-create= orphan= f|force discard-changes d|detach m|merge conflict=
        t|track? no-track q|quiet`,
      implies: { "--force": "--discard-changes", "--discard-changes": "--force" },
      effects: (call) => (call.has("--force", "--discard-changes") ? rewritingTree() : []),
      actions: (call) => {
        const action = discardingChanges({ how: "switch", revision: call.operands[0] });
        return [
          ...withOption(call, ["--force", "--discard-changes"], action),
          ...movingBranch(call.value("--force-create"), call.operands[0]),
        ];
      },
    },
    restore: {
      options: `s|source= S|staged W|worktree p|patch m|merge conflict= 2|ours 3|theirs q|quiet
        ${PATHSPEC_FILE}`,
      effects: (call) => (restoresWorktree(call) ? restoring(pathspecsOf(call)) : []),
      actions: restoreActions,
    },
    reset: {
      options: `hard soft mixed merge keep p|patch q|quiet N|intent-to-add ${PATHSPEC_FILE}`,
      effects: (call) => {
        if (call.has("--merge")) return droppingResolutions();
        return call.has("--hard", "--keep") ? rewritingTree() : [];
      },
      actions: resetActions,
    },
    "read-tree": {
      ...withoutFiles("m reset u i n|dry-run prefix="),
      actions: (call) => {
        if (!call.has("-u") || call.has("--dry-run")) return [];
        const action = discardingChanges({ how: "reset", revision: call.operands[0] });
        return withOption(call, ["--reset"], action);
      },
    },
    clean: {
      options: "f|force n|dry-run d x X q|quiet e|exclude= !i|interactive",
      effects: cleanEffects,
      actions: cleanActions,
      readOnly: (call) => call.has("--dry-run") && !call.has("--force"),
    },
    stash: stash(),
    apply: {
      options: `check stat numstat summary apply cached index 3|3way R|reverse reject v|verbose p= C=
        directory= exclude= include= whitespace=`,
      effects: (call) => {
        if (onlyLooksAtPatch(call)) return reading(call.operands);
        const text = call.operands.every(({ text }) => text === "-") ? call.stdin.text : undefined;
        const strip = call.value("-p")?.text ?? "1";
        return [...reading(call.operands), ...patchEffects(text, strip, call.value("--directory"))];
      },
      actions: (call) => (onlyLooksAtPatch(call) ? [] : revertingDiff(call, call.operands)),
    },
    worktree: {
      readOnly: true,
      subcommands: {
        list: lists("porcelain v|verbose z"),
        add: {
          options: "f|force b= B= d|detach reason=",
          effects: (call) => writing(call.operands[0], { how: "folder" }),
          actions: (call) => [
            { kind: "creates", what: "worktree", files: call.operands.slice(0, 1) },
            ...movingBranch(call.value("-B"), call.operands[1]),
          ],
        },
        remove: {
          options: "f|force",
          // The operand may be only the last part of the folder's path.
          effects: (call) => deleting(call.operands, { recursive: true, reach: "repository" }),
          actions: (call) => {
            const files = call.operands;
            return withOption(call, ["--force"], {
              kind: "discards",
              what: "worktree",
              targets: files,
              files,
            });
          },
        },
        "prune lock unlock move repair": withoutFiles("f|force n|dry-run expire= reason="),
      },
    },
    archive: {
      options: "o|output= format= prefix= remote= exec=",
      effects: (call) => [
        ...reading(pathspecs(call.operands.slice(1)), { how: "history" }),
        ...writingOutput(call.value("--output")),
      ],
    },
    "init|init-db": init(),
    "sparse-checkout update-index write-tree": withoutFiles(),
  };
}

function addActions(call: Invocation): ProgramAction[] {
  if (call.has("--dry-run")) return [];
  const named = pathspecsOf(call);
  const patterns = excludedPathspecs(call.operands);
  const addsAll = named.length === 0 && (call.has("--all") || patterns.length > 0);
  const files = addsAll ? [repositoryRoot()] : named;
  if (call.has("--update", "--patch")) return [{ kind: "stages", files }];
  const exclusions = { patterns, usesGitignore: !call.has("--force"), syntax: "':!NAME'" };
  return [{ kind: "stages", files, exclusions }];
}

function removeActions(call: Invocation): ProgramAction[] {
  if (call.has("--cached", "--dry-run") || !call.operands.some(isWholeTree)) return [];
  const revision = known("HEAD");
  const action = discardingChanges({ how: "restore", targets: call.operands, revision });
  return withOption(call, ["--force"], action);
}

function restoresWorktree(call: Invocation): boolean {
  return call.has("--worktree") || !call.has("--staged");
}

function restoreActions(call: Invocation): ProgramAction[] {
  const targets = call.has("--pathspec-from-file") ? pathspecsOf(call) : call.operands;
  if (!restoresWorktree(call) || onlySettlesConflict(call, targets)) return [];
  const revision = call.value("--source") ?? (call.has("--staged") ? known("HEAD") : undefined);
  return [discardingChanges({ how: "restore", targets, revision })];
}

function resetActions(call: Invocation): ProgramAction[] {
  const reset = discardingChanges({ how: "reset", revision: call.operands[0] });
  if (call.has("--hard") || !call.has("--merge")) return withOption(call, ["--hard"], reset);
  // Outside a merge, `--merge` destroys the staged changes.
  const mergeHead = concatenate([repositoryRoot(), "/.git/MERGE_HEAD"]);
  return [{ ...reset, onlyIf: (kindOf) => kindOf(mergeHead) === "missing" }];
}

function cleanActions(call: Invocation): ProgramAction[] {
  if (call.has("--dry-run")) return [];
  return withOption(call, ["--force"], {
    kind: "discards",
    what: "untracked",
    targets: call.operands,
    files: pathspecs(call.operands),
    includesIgnored: call.has("-x", "-X"),
  });
}

function onlyLooksAtPatch(call: Invocation): boolean {
  const reports = call.has("--check", "--stat", "--numstat", "--summary") && !call.has("--apply");
  return reports || call.has("--cached");
}

function init(): CommandRecord {
  return {
    options:
      "q|quiet bare template= separate-git-dir= b|initial-branch= object-format= ref-format= shared?",
    effects: (call) => {
      const [folder = HERE] = call.operands;
      const gitFolder = call.has("--bare") ? folder : concatenate([folder, "/.git"]);
      const made = [gitFolder, ...call.values("--separate-git-dir")];
      return writing(made, { how: "folder", recursive: true });
    },
    actions: (call) => [{ kind: "creates", what: "repository", files: orHere(call.operands) }],
  };
}

function cleanEffects(call: Invocation): ProgramEffect[] {
  if (call.has("--dry-run")) return [];
  const paths = orHere(pathspecs(call.operands));
  // Only untracked files go, so even a folder that the line names is not deleted as a whole.
  return paths.flatMap((path) =>
    deleting(path, { ...SOME_INSIDE, isImplied: path === HERE, reach: "repository" }),
  );
}

function stash(): CommandRecord {
  const options = `m|message= u|include-untracked a|all k|keep-index S|staged p|patch q|quiet
    ${PATHSPEC_FILE}`;
  const push: CommandRecord = {
    options,
    effects: (call) => {
      const paths = pathspecs(call.operands);
      return paths.length > 0 ? restoring(paths) : rewritingTree();
    },
  };
  return {
    ...push,
    // After an option or `--`, even the word `list` is a path to stash.
    readOnly: ({ args }) => /^(list|show)$/.test(args[0]?.text ?? ""),
    subcommands: {
      push,
      "list show": showsChanges(`${LOG_OPTIONS} include-untracked`, false),
      "save pop apply branch": { options: `${options} index`, effects: rewritingTree },
      drop: {
        ...withoutFiles("q|quiet"),
        actions: ({ operands: [entry = known("stash@{0}")] }) => [
          { kind: "discards", what: "stash", targets: [entry] },
        ],
      },
      clear: { ...withoutFiles(), actions: doing({ kind: "discards", what: "stash" }) },
      "create store": withoutFiles("q|quiet m|message="),
    },
  };
}
