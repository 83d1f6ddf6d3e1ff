import type { ProgramAction } from "../../model/action.js";
import type { ShellWord } from "../../model/types.js";
import { known } from "../../model/words.js";
import type { CommandRecord, Invocation, ProgramEffect } from "../types.js";
import { afterFirst, editing, hiddenOption, possibleWrites, reading, writing } from "./effects.js";
import { insertsReplacements } from "./family.js";
import { readSedScript, type SedScript } from "./sed-script.js";

/** A script that puts fixed text in the place of all that follows the first `=`. */
const REPLACES_VALUE = /^s([/|#])=\.\*\$?\1[^/|#&\\\n]*\1[gp]*$/;

export function sed(): CommandRecord {
  return {
    options: `n|quiet|silent e|expression= E|r|regexp-extended s|separate u|unbuffered z|null-data
      posix debug sandbox help version !f|file= !i|in-place? !I= !l|line-length= !follow-symlinks`,
    implies: { "-I": "--in-place" },
    runs: (call) => (scriptOf(call).runsCommands ? [{ opaque: "its script runs commands" }] : []),
    effects: sedEffects,
    actions: (call) => [...insertsReplacements(call), ...printsNames(call)],
    readOnly: (call) => {
      const { isUnderstood, runsCommands, writes } = scriptOf(call);
      // BSD takes the first operand as the script, even if an -e comes after it.
      const [first] = call.operands;
      const isAmbiguous =
        call.has("-e") && first !== undefined && call.args.at(-call.operands.length) !== first;
      return isUnderstood && !runsCommands && writes.length === 0 && !isAmbiguous;
    },
  };
}

function printsNames({ options, operands: [script] }: Invocation): ProgramAction[] {
  const isPlain = options.every(({ names }) => names.includes("-n") || names.includes("-E"));
  return isPlain && REPLACES_VALUE.test(script?.text ?? "") ? [{ kind: "prints-names" }] : [];
}

function hasScriptOption(call: Invocation): boolean {
  return call.has("--expression", "--file");
}

/** On BSD, the word after `-i` is the suffix of the backup, and is usually empty. */
function separateSuffix(call: Invocation): ShellWord | undefined {
  if (!call.has("-i") || call.value("-i")) return undefined;
  const index = call.args.findIndex(({ text }) => /^-[a-zA-Z]*i$/.test(text));
  const next = index === -1 ? undefined : call.args[index + 1];
  // No script starts with a dot. After an -e, though, GNU takes the word as a file, such as `.env`.
  const suffix = hasScriptOption(call)
    ? /^(\.(bak|backup|bk|old|orig|tmp))?$/
    : /^([.~][\w.~-]*)?$/;
  return next?.known && suffix.test(next.text) ? next : undefined;
}

function operandsOf(call: Invocation): ShellWord[] {
  const suffix = separateSuffix(call);
  return call.operands.filter((word) => word !== suffix);
}

function scriptOf(call: Invocation): SedScript {
  const parts = hasScriptOption(call) ? call.values("-e") : operandsOf(call).slice(0, 1);
  const script = readSedScript(parts.map(({ text }) => text).join("\n"));
  if (parts.every((part) => part.known)) return script;
  return { reads: [], writes: [], runsCommands: false, isUnderstood: false };
}

function sedEffects(call: Invocation): ProgramEffect[] {
  const script = scriptOf(call);
  const operands = operandsOf(call);
  const files = hasScriptOption(call) ? operands : afterFirst(operands);
  const ofScript = [
    ...reading([...call.values("--file"), ...script.reads.map(known)]),
    ...writing(script.writes.map(known)),
  ];
  if (call.has("-i", "-I")) {
    return [...editing(files, call.value("-i", "-I") ?? separateSuffix(call)), ...ofScript];
  }
  return [...reading(files), ...ofScript, ...possibleEdits(call)];
}

/** The edits that happen if a run-time word turns out to be `-i`. */
function possibleEdits(call: Invocation): ProgramEffect[] {
  const option = hiddenOption(call);
  const others = call.operands.filter((word) => word !== option);
  return possibleWrites(call, hasScriptOption(call) ? others : others.slice(1));
}
