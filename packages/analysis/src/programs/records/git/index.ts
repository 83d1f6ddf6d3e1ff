import type { ShellWord } from "../../../model/types.js";
import { known } from "../../../model/words.js";
import type { CommandRecord } from "../../types.js";
import { historyCommands } from "./history.js";
import { inspectingCommands } from "./inspecting.js";
import { referenceCommands } from "./references.js";
import { remoteCommands } from "./remotes.js";
import { followSettings } from "./settings.js";
import { worktreeCommands } from "./worktree.js";

export function git(): CommandRecord {
  const subcommands = {
    ...inspectingCommands(),
    ...worktreeCommands(),
    ...historyCommands(),
    ...referenceCommands(),
    ...remoteCommands(),
  };
  const record: CommandRecord = {
    options: `C= P|no-pager no-replace-objects no-lazy-fetch no-optional-locks no-advice
      literal-pathspecs glob-pathspecs noglob-pathspecs icase-pathspecs v|version !c= !git-dir=
      !work-tree= !namespace= !config-env= !attr-source= !exec-path? !p|paginate !bare !h|help`,
    subcommands,
    runs: (call) => followSettings(call, record),
    folders: (call) =>
      [...call.values("-C"), ...call.values("--work-tree")].map((folder) =>
        folder.text === "" ? known(".") : folder,
      ),
    readOnly: ({ args }) => !args.some((word, index) => mayShowSignature(word, args[index - 1])),
  };
  return record;
}

/** A format or an order that asks for a signature runs gpg. */
function mayShowSignature(word: ShellWord, previous: ShellWord | undefined): boolean {
  if (/%[-+ ]?G|%\(\*?signature/.test(word.text)) return true;
  const isAttached = /^--(format|pretty|sort)=/.test(word.text);
  const isFormat = isAttached || /^--(format|sort)$/.test(previous?.text ?? "");
  return isFormat && (!word.known || word.text.includes("signature"));
}
