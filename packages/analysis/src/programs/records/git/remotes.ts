// The commands of git that deal with other repositories.
import type { ShellWord } from "../../../model/types.js";
import { known } from "../../../model/words.js";
import type { CommandRecord, Invocation } from "../../types.js";
import { writing } from "../effects.js";
import { helpersIn, storesArguments, withoutFiles } from "../family.js";
import { lists } from "./inspecting.js";
import type { Subcommands } from "./paths.js";
import { pushActions } from "./pushing.js";

const FETCHING = `all f|force p|prune t|tags no-tags depth= deepen= unshallow j|jobs= upload-pack=
  q|quiet v|verbose dry-run recurse-submodules? o|server-option=`;

function fetching(options: string): CommandRecord {
  return { ...withoutFiles(options), runs: helpersIn("--upload-pack") };
}

export function remoteCommands(): Subcommands {
  return {
    push: {
      ...withoutFiles(`f|force force-with-lease? force-if-includes d|delete mirror prune all|branches
        tags follow-tags n|dry-run u|set-upstream no-verify verify o|push-option= repo= atomic
        receive-pack|exec= recurse-submodules= signed? porcelain q|quiet v|verbose`),
      runs: helpersIn("--receive-pack"),
      actions: pushActions,
      implies: {
        "--force-with-lease": "--force",
        "--mirror": "--force --delete",
        "--prune": "--delete",
        "+": "--force",
        ":": "--delete",
      },
    },
    "send-pack": {
      ...withoutFiles("f|force force-with-lease? mirror all n|dry-run receive-pack|exec="),
      runs: helpersIn("--receive-pack"),
      actions: pushActions,
    },
    fetch: fetching(FETCHING),
    pull: fetching(`${FETCHING} r|rebase? no-rebase ff no-ff ff-only autostash s|strategy=
      X|strategy-option=`),
    clone: {
      options: `b|branch= o|origin= c|config= depth= filter= reference= template= j|jobs=
        u|upload-pack= separate-git-dir= shallow-since= bare mirror q|quiet recurse-submodules?`,
      runs: helpersIn("--upload-pack"),
      effects: (call) => writing(call.operands[1], { how: "folder" }),
      actions: (call) => [{ kind: "creates", what: "repository", files: cloneFolder(call) }],
    },
    "ls-remote": fetching("h|heads|branches t|tags refs symref exit-code upload-pack="),
    remote: {
      ...lists("v|verbose"),
      readOnly: ({ operands: [first] }) => !first || first.text === "get-url",
      subcommands: {
        "get-url": lists("push all"),
        "add set-url": { ...withoutFiles("t|track= m|master="), actions: storesArguments },
        "remove|rm rename set-head set-branches show prune update": withoutFiles(),
      },
    },
  };
}

/** A clone is named after the last part of its address, unless it is given a folder. */
function cloneFolder({ operands: [address, folder] }: Invocation): ShellWord[] {
  if (folder) return [folder];
  const name = address?.text.split(/[/:]/).findLast((part) => part !== "");
  return name ? [known(name.replace(/\.git$/, ""))] : [];
}
