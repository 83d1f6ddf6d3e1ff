// Builds the records of programs that destroy what is no file: a disk, a database or a server.
import type { Destroys, ProgramAction } from "../../model/action.js";
import type { CommandRecord, Invocation } from "../types.js";
import { withHiddenOption } from "./doubts.js";
import { hasAnywhere, valuesAnywhere } from "./subcommands.js";

const DRY_RUN = ["--dry-run", "--dryrun", "--pretend", "--what-if", "--preview-only"];

/** The options with which most programs choose a server, a database or an environment. */
export const SCOPE_OPTIONS = [
  "--env",
  "--environment",
  "--settings",
  "--config",
  "--database",
  "--host",
  "--url",
  "--env-file",
];

export interface Conditions {
  /** It needs one of these options. */
  needs?: string[];
  /** It is harmless with any of these options. The usual names of a dry run need not be listed. */
  unless?: string[];
  /** It needs one of these words as an operand, as in `alembic downgrade base`. */
  operand?: string[];
}

function isDryRun(call: Invocation): boolean {
  const mode = valuesAnywhere(call, ...DRY_RUN).at(-1)?.text ?? "";
  return hasAnywhere(call, ...DRY_RUN) && mode !== "none" && mode !== "false";
}

/** The action of a call that destroys something, if it meets the conditions. */
export function destruction(
  call: Invocation,
  facts: Omit<Destroys, "kind">,
  { needs, unless = [], operand }: Conditions = {},
): ProgramAction[] {
  if (isDryRun(call) || hasAnywhere(call, ...unless)) return [];
  if (operand && !call.operands.some(({ text }) => operand.includes(text))) return [];
  const scope = [...valuesAnywhere(call, ...SCOPE_OPTIONS), ...(facts.scope ?? [])];
  const action: ProgramAction = { kind: "destroys", ...facts, scope };
  return !needs || hasAnywhere(call, ...needs) ? [action] : withHiddenOption(call, action);
}

/** The record of a command that destroys its first operand, or else what its settings name. */
export function destroys(
  what: Destroys["what"],
  loses: string,
  conditions?: Conditions,
): CommandRecord {
  return {
    actions: (call) => {
      const target = conditions?.operand ? undefined : call.operands[0];
      return destruction(call, { what, loses, target }, conditions);
    },
  };
}
