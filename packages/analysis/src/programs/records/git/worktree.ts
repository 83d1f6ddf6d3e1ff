// The commands of git that change the files of the working tree, or the index.
import type { ShellWord } from "../../../model/types.js";
import type { CommandRecord, Invocation, ProgramEffect } from "../../types.js";
import {
  deleting,
  HERE,
  orHere,
  reading,
  SOME_INSIDE,
  writing,
  writingOutput,
} from "../effects.js";
import { withoutFiles } from "../family.js";
import { patchEffects } from "../patches.js";
import { moveEffects } from "../writers.js";
import { LOG_OPTIONS, lists, showsChanges } from "./inspecting.js";
import {
  pathspecs,
  pathspecsOf,
  repositoryRoot,
  type Subcommands,
  splitAtDashes,
} from "./paths.js";

const PATHSPEC_FILE = "pathspec-from-file= pathspec-file-nul";

export function worktreeCommands(): Subcommands {
  return {
    "add|stage":
      withoutFiles(`A|all u|update f|force n|dry-run p|patch i|interactive N|intent-to-add
      v|verbose chmod= ${PATHSPEC_FILE}`),
    rm: {
      options: `f|force r cached n|dry-run q|quiet ignore-unmatch ${PATHSPEC_FILE}`,
      effects: (call) =>
        call.has("--cached", "--dry-run")
          ? []
          : deleting(pathspecsOf(call), { recursive: call.has("-r") }),
    },
    mv: {
      options: "f|force n|dry-run k v|verbose",
      effects: (call) => (call.has("--dry-run") ? [] : moveEffects(call, pathspecs(call.operands))),
    },
    checkout: {
      options: `f|force b= B= orphan= conflict= t|track? no-track d|detach m|merge p|patch q|quiet
        2|ours 3|theirs ${PATHSPEC_FILE}`,
      effects: checkoutEffects,
    },
    switch: {
      options: `c|create= C|force-create= orphan= f|force discard-changes d|detach m|merge conflict=
        t|track? no-track q|quiet`,
      implies: { "--force": "--discard-changes", "--discard-changes": "--force" },
      effects: (call) => (call.has("--force", "--discard-changes") ? rewritingTree() : []),
    },
    restore: {
      options: `s|source= S|staged W|worktree p|patch m|merge conflict= 2|ours 3|theirs q|quiet
        ${PATHSPEC_FILE}`,
      effects: (call) =>
        call.has("--staged") && !call.has("--worktree") ? [] : restoring(pathspecsOf(call)),
    },
    reset: {
      options: `hard soft mixed merge keep p|patch q|quiet N|intent-to-add ${PATHSPEC_FILE}`,
      effects: (call) => (call.has("--hard", "--merge", "--keep") ? rewritingTree() : []),
    },
    clean: {
      options: "f|force n|dry-run d x X q|quiet e|exclude= !i|interactive",
      effects: cleanEffects,
      readOnly: (call) => call.has("--dry-run") && !call.has("--force"),
    },
    stash: stash(),
    apply: {
      options: `check stat numstat summary apply cached index 3|3way R|reverse reject v|verbose p= C=
        directory= exclude= include= whitespace=`,
      effects: (call) => {
        const onlyLooks =
          call.has("--check", "--stat", "--numstat", "--summary") && !call.has("--apply");
        if (onlyLooks || call.has("--cached")) return reading(call.operands);
        const text = call.operands.every(({ text }) => text === "-") ? call.stdin.text : undefined;
        const strip = call.value("-p")?.text ?? "1";
        return [...reading(call.operands), ...patchEffects(text, strip, call.value("--directory"))];
      },
    },
    worktree: {
      readOnly: true,
      subcommands: {
        list: lists("porcelain v|verbose z"),
        add: {
          options: "f|force b= B= d|detach reason=",
          effects: (call) => writing(call.operands[0], { how: "folder" }),
        },
        remove: {
          options: "f|force",
          // The operand may be only the last part of the folder's path.
          effects: (call) => deleting(call.operands, { recursive: true }),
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
    "init sparse-checkout update-index read-tree write-tree": withoutFiles(),
  };
}

/** git rewrites the files that differ, which the line does not name. */
function rewritingTree(): ProgramEffect[] {
  return writing(repositoryRoot(), SOME_INSIDE);
}

function restoring(paths: ShellWord[]): ProgramEffect[] {
  return writing(paths, { recursive: true, covers: "some" });
}

function checkoutEffects(call: Invocation): ProgramEffect[] {
  const { before, paths } = splitAtDashes(call);
  if (paths?.length || call.has("--pathspec-from-file")) return restoring(pathspecsOf(call, paths));
  const whole = call.has("--force") ? rewritingTree() : [];
  if (call.has("-b", "-B", "--orphan", "--detach", "--track")) return whole;

  const [first, ...rest] = before;
  if (!first) return whole;
  if (call.has("--ours", "--theirs") || cannotBeBranch(first)) return restoring(pathspecs(before));
  if (rest.length > 0) return restoring(pathspecs(rest));
  // One word is a branch if there is one of that name, and else a path.
  return [...whole, { kind: "mention", file: first }];
}

function cannotBeBranch({ text, known }: ShellWord): boolean {
  const pattern = known ? /^[./]|\/\.|\/$|\.lock$|[*?[]|^:\// : /^\.{0,2}\/|\*/;
  return pattern.test(text);
}

function cleanEffects(call: Invocation): ProgramEffect[] {
  if (call.has("--dry-run")) return [];
  const paths = orHere(pathspecs(call.operands));
  // Only untracked files go, so even a folder that the line names is not deleted as a whole.
  return paths.flatMap((path) => deleting(path, { ...SOME_INSIDE, isImplied: path === HERE }));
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
      "drop clear create store": withoutFiles("q|quiet m|message="),
    },
  };
}
