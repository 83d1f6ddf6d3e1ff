// The records of the builtins that only change the shell. The reader of Bash applies those changes.
import type { ShellWord } from "../../model/types.js";
import { known } from "../../model/words.js";
import type { CommandRecord, Invocation, Program } from "../types.js";
import { loadsOperand } from "./family.js";

const SETS_STATE =
  /^(chdir|pushd|popd|local|readonly|integer|float|unset|let|getopts|shift|shopt|setopt|unsetopt|return|wait|umask|ulimit)$/;

/** Whether `set` only turns on the usual checks, as `set -euo pipefail` does. */
function onlySetsChecks({ args }: Invocation): boolean {
  const isCheck = (text: string): boolean => /^([-+][euxo]+|pipefail|errexit|nounset)$/.test(text);
  return args.length > 0 && args.every((word) => word.known && isCheck(word.text));
}

/** Only `cd -` prints the folder that it enters. */
function printsNoFolder({ operands }: Invocation): ShellWord | undefined {
  return operands[0]?.text === "-" ? undefined : known("");
}

function recordOf(name: string): CommandRecord | undefined {
  switch (name) {
    case "cd":
      return { options: "L P", prints: printsNoFolder, readOnly: true };
    case "export":
    case "declare":
    case "typeset":
      return { actions: loadsOperand };
    case "read":
      return {
        options: "r",
        readOnly: ({ operands }) => operands.every(({ text }) => /^\w+$/.test(text)),
      };
    case "set":
      return { options: "e u x o", readOnly: onlySetsChecks };
    case "exit":
    case "break":
    case "continue":
      // zsh evaluates the argument as arithmetic.
      return { readOnly: ({ args }) => args.every(({ text }) => /^\d+$/.test(text)) };
    default:
      return SETS_STATE.test(name) ? {} : undefined;
  }
}

export function findBuiltin(name: string): Program | undefined {
  const record = recordOf(name);
  return record && { ...record, names: [name], effects: () => [] };
}
