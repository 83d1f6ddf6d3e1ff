// Collects the actions that a command's records give.

import type { ProgramAction } from "../model/action.js";
import { isGiven } from "../model/options.js";
import type { CommandInput, ShellWord } from "../model/types.js";
import { startOf } from "../model/words.js";
import { followSubcommands, type Interpretation, RecordedCall } from "./interpret.js";
import { optionTable } from "./options.js";
import type { NestedCommand } from "./types.js";

const SHELL_LANGUAGES = ["bash", "sh", "powershell", "cmd"];

/** How many options that a record does not list may stand before a subcommand, each with a value. */
const MAX_UNLISTED = 8;

export function actionsOf(interpretation: Interpretation): ProgramAction[] {
  const calls = pastUnlistedOptions(interpretation.calls);
  const last = calls.at(-1);
  if (!last || asksForHelp(interpretation, last)) return [];
  const actions = calls.flatMap(ownActions);
  const [first] = last.operands;
  const hasRunTimeSubcommand = last.record.subcommands && first && !first.known;
  return hasRunTimeSubcommand ? [...actions, ...possibleActions(last, first)] : actions;
}

export function actionFoldersOf({ calls: [call] }: Interpretation): ShellWord[] | undefined {
  return call?.record.actionFolders?.(call);
}

/** The actions of a command that runs a script in a file, or starts a shell that waits for input. */
export function startsOfCode(nested: NestedCommand[], stdin: CommandInput): ProgramAction[] {
  return nested.flatMap(({ file, script, language = "bash" }): ProgramAction[] => {
    if (file) return [{ kind: "runs", what: "file", files: [file] }];
    const waits = script === "stdin" && stdin.kind === "terminal";
    return waits && SHELL_LANGUAGES.includes(language) ? [{ kind: "opens-shell" }] : [];
  });
}

/** In `docker --unlisted value volume rm`, the word that is no subcommand is the option's value. */
function pastUnlistedOptions(calls: RecordedCall[], skipped = 0): RecordedCall[] {
  const last = calls.at(-1);
  const [first, ...rest] = last?.operands ?? [];
  if (!last?.record.subcommands || !last.hasUnlistedOption || !first || skipped === MAX_UNLISTED) {
    return calls;
  }
  const before = last.args[last.args.indexOf(first) - 1]?.text ?? "";
  const mayBeValue = /^-[^=]+$/.test(before) && !optionTable(last.record.options).has(before);
  if (!mayBeValue) return calls;
  // The record's own actions have already seen all of these words.
  const record = { ...last.record, actions: undefined };
  const later = followSubcommands(new RecordedCall(record, last.name, rest, last));
  return pastUnlistedOptions([...calls, ...later], skipped + 1);
}

function asksForHelp(interpretation: Interpretation, last: RecordedCall): boolean {
  const [program] = interpretation.calls;
  if (isGiven(interpretation, "--help") || last.has("--help")) return true;
  if (program?.record.hasGlobalOptions && program.operands[0]?.text === "help") return true;
  // With other arguments, `--version` often names a release.
  if (last.args.length === 1 && last.has("-h", "-V", "--version")) return true;
  // `-h` may also name a host, but not as the last word.
  const final = program?.args.at(-1)?.text ?? "";
  return (
    /^-[h?]$/.test(final) &&
    isGiven(interpretation, final) &&
    !optionTable(last.record.options).has(final)
  );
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
