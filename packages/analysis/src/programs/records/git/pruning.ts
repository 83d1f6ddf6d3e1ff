// The commands of git that destroy the means to get a lost commit back.
import type { ProgramAction } from "../../../model/action.js";
import type { CommandRecord, Invocation } from "../../types.js";
import { withHiddenOption } from "../doubts.js";
import { withoutFiles } from "../family.js";
import type { Subcommands } from "./paths.js";
import { settingsOf } from "./settings.js";

const PRUNES: ProgramAction = { kind: "discards", what: "reflog" };

const JUST_NOW = /^(now$|all$|0\b|\d+.(second|minute))/;
const EXPIRY_SETTING = /^gc\.(pruneexpire|(.+\.)?reflogexpire(unreachable)?)$/i;

export function pruningCommands(): Subcommands {
  return {
    gc: collectsGarbage("prune? no-prune aggressive auto force quiet"),
    repack: collectsGarbage("unpack-unreachable= cruft-expiration="),
    maintenance: collectsGarbage("task="),
    prune: prunes("n|dry-run v|verbose expire="),
  };
}

export function prunes(options: string): CommandRecord {
  return { ...withoutFiles(options), actions: (call) => (call.has("--dry-run") ? [] : [PRUNES]) };
}

/** By default, these keep what has become unreachable in the last weeks. */
function collectsGarbage(options: string): CommandRecord {
  return {
    ...withoutFiles(options),
    actions: (call) => (expiresAtOnce(call) ? [PRUNES] : withHiddenOption(call, PRUNES)),
  };
}

function expiresAtOnce(call: Invocation): boolean {
  const settings = settingsOf(call.parent ?? call) ?? [];
  const dates = [
    ...call.values("--prune", "--unpack-unreachable", "--cruft-expiration"),
    ...settings.filter(({ key }) => EXPIRY_SETTING.test(key)).map(({ value }) => value),
  ];
  return dates.some(({ text }) => JUST_NOW.test(text));
}
