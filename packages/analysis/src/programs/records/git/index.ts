import type { ShellWord } from "../../../model/types.js";
import { known } from "../../../model/words.js";
import type { CommandRecord, Invocation, Program } from "../../types.js";
import type { Family } from "../family.js";
import { historyCommands, rewritesHistory } from "./history.js";
import { inspectingCommands } from "./inspecting.js";
import { pruningCommands } from "./pruning.js";
import { referenceCommands } from "./references.js";
import { remoteCommands } from "./remotes.js";
import { followSettings } from "./settings.js";
import { worktreeCommands } from "./worktree.js";

export const GIT: Family = {
  git,
  // hub has commands of its own, and passes all others on.
  hub: () => runsGit([]),
  bfg: () => ({ actions: rewritesHistory }),
};

/** `git-push` is the program behind `git push`, and `git_filter_repo` is a module of Python. */
export function dashedGitCommand(name: string): Program | undefined {
  const subcommand = /^git[-_]([\w-]+)$/.exec(name)?.[1]?.replaceAll("_", "-");
  return subcommand ? { ...runsGit([known(subcommand)]), names: [name] } : undefined;
}

function runsGit(words: ShellWord[]): CommandRecord {
  return { runs: ({ args }) => [{ words: [known("git"), ...words, ...args] }] };
}

function git(): CommandRecord {
  const subcommands = {
    ...inspectingCommands(),
    ...worktreeCommands(),
    ...historyCommands(),
    ...referenceCommands(),
    ...remoteCommands(),
    ...pruningCommands(),
  };
  const record: CommandRecord = {
    options: `C= P|no-pager no-replace-objects no-lazy-fetch no-optional-locks no-advice
      literal-pathspecs glob-pathspecs noglob-pathspecs icase-pathspecs v|version !c= !git-dir=
      !work-tree= !namespace= !config-env= !attr-source= !exec-path? !p|paginate !bare !h|help`,
    subcommands,
    runs: (call) => followSettings(call, record),
    folders: (call) => foldersOf(call, "--work-tree", "GIT_WORK_TREE"),
    actionFolders: (call) => foldersOf(call, "--git-dir", "GIT_DIR"),
    readOnly: ({ args }) => !args.some((word, index) => mayShowSignature(word, args[index - 1])),
  };
  return record;
}

/** The folders of each `-C`, and then the one that this option or else this variable gives. */
function foldersOf(call: Invocation, option: string, variable: string): ShellWord[] {
  const assigned = call.assignments.findLast(({ name }) => name === variable);
  const last = call.value(option) ?? assigned?.value;
  const folders = last ? [...call.values("-C"), last] : call.values("-C");
  return folders.map((folder) => (folder.text === "" ? known(".") : folder));
}

/** A format or an order that asks for a signature runs gpg. */
function mayShowSignature(word: ShellWord, previous: ShellWord | undefined): boolean {
  if (/%[-+ ]?G|%\(\*?signature/.test(word.text)) return true;
  const isAttached = /^--(format|pretty|sort)=/.test(word.text);
  const isFormat = isAttached || /^--(format|sort)$/.test(previous?.text ?? "");
  return isFormat && (!word.known || word.text.includes("signature"));
}
