// Collects the actions that a command's records give.
import type { ProgramAction } from "../model/action.js";
import type { ShellWord } from "../model/types.js";
import { startOf } from "../model/words.js";
import { followSubcommands, type Interpretation, RecordedCall } from "./interpret.js";

export function actionsOf({ calls }: Interpretation): ProgramAction[] {
  const last = calls.at(-1);
  if (!last || calls.some(asksForHelp)) return [];
  const actions = calls.flatMap(ownActions);
  const [first] = last.operands;
  const hasRunTimeSubcommand = last.record.subcommands && first && !first.known;
  return hasRunTimeSubcommand ? [...actions, ...possibleActions(last, first)] : actions;
}

function asksForHelp(call: RecordedCall): boolean {
  // With other arguments, `-h` often names a host and `--version` a release.
  return call.has("--help") || (call.args.length === 1 && call.has("-h", "--version"));
}

function ownActions(call: RecordedCall): ProgramAction[] {
  return call.record.actions?.(call) ?? [];
}

/** What the command does under any subcommand that a run-time word may be, as in `git stash $X`. */
function possibleActions(call: RecordedCall, word: ShellWord): ProgramAction[] {
  const rest = call.operands.slice(1);
  const byKind = new Map<string, ProgramAction>();
  for (const [key, record] of Object.entries(call.record.subcommands ?? {})) {
    const name = key.split(/[\s|]+/).find((one) => one.startsWith(startOf(word)));
    if (name === undefined || !(record.actions || record.subcommands)) continue;
    const calls = followSubcommands(new RecordedCall(record, name, rest, call));
    for (const action of calls.flatMap(ownActions)) {
      const kind = "what" in action ? `${action.kind} ${action.what}` : action.kind;
      byKind.set(kind, { ...action, doubt: { words: [word], mayBe: "subcommand" } });
    }
  }
  return [...byKind.values()];
}
