// Programs that come with Windows. Their options start with a slash.

import type { ShellWord } from "../../../model/types.js";
import {
  hasUnknownPiece,
  known,
  lastSeparatorIn,
  leadingText,
  withoutStart,
} from "../../../model/words.js";
import { operandsBefore } from "../../../programs/records/effects.js";
import { findProgram, programKey } from "../../../programs/registry.js";
import type {
  Invocation,
  Program,
  ProgramEffect,
  ShellArguments,
} from "../../../programs/types.js";
import { matchesAnyName, searchedFiles, withWildcards } from "../paths.js";

/** Windows has programs of these names that write files, where the Unix ones would only read. */
const WRITES_ON_WINDOWS = ["sort", "expand"];

/** Sorts arguments into operands and switches such as `/s`, `/s/q` and `/log:file`. */
export function parseSwitches(args: ShellWord[]): ShellArguments {
  const parsed: ShellArguments = { options: [], operands: [], isUncertain: false };
  for (const word of args) {
    const text = leadingText(word).toLowerCase();
    const withValue = /^\/[\w+]+(?=:)/.exec(text)?.[0];
    if (withValue) {
      parsed.options.push({ names: [withValue], value: withoutStart(word, withValue.length + 1) });
    } else if (word.known && /^(\/[\w?]+|(\/\w)+)$/.test(text)) {
      for (const name of text.split(/(?=\/)/)) parsed.options.push({ names: [name] });
    } else {
      parsed.operands.push(word);
    }
  }
  return parsed;
}

/** The names after robocopy's two folders. Those after a switch such as `/xf` are its values. */
function pickedFiles(call: Invocation): ShellWord[] {
  const files = operandsBefore(/^\/x[df]$/i, call).slice(2);
  return files.every((word) => !hasUnknownPiece(word) && !matchesAnyName(word.text)) ? files : [];
}

function copiesTree(call: Invocation): ProgramEffect[] {
  const [source, destination = known(".")] = call.operands;
  if (!source || call.has("/l")) return [];
  const recursive = call.has("/s", "/e", "/mir");
  const names = pickedFiles(call).map(({ text }) => text);
  const removed =
    names.length > 0 ? ({ covers: "some", names } as const) : ({ covers: "contents" } as const);
  const effects: ProgramEffect[] = [
    { kind: "read", file: source, covers: "some", names, recursive },
    { kind: "write", file: destination, covers: "some", recursive },
  ];
  if (call.has("/mir", "/purge"))
    effects.push({ kind: "delete", file: destination, ...removed, recursive: true });
  if (call.has("/mov", "/move"))
    effects.push({ kind: "delete", file: source, how: "move", ...removed, recursive });
  for (const file of call.values("/log", "/log+")) effects.push({ kind: "write", file });
  return effects;
}

function changesPermissions(call: Invocation, recursive: boolean): ProgramEffect[] {
  const [file] = call.operands;
  return file ? [{ kind: "write", file: withWildcards(file), how: "permissions", recursive }] : [];
}

function changesAttributes(call: Invocation): ProgramEffect[] {
  const files = call.operands.filter(({ text }) => !/^[+-][a-z]$/i.test(text));
  if (files.length === call.operands.length) return [];
  const recursive = call.has("/s");
  return files.map((file) => ({ kind: "write", file, how: "permissions", recursive }));
}

function searches(call: Invocation): ProgramEffect[] {
  const files = call.has("/c", "/g") ? call.operands : call.operands.slice(1);
  return [...files, ...call.values("/g", "/f")].map((file) => ({
    kind: "read",
    file: withWildcards(searchedFiles(file)),
    how: "search",
  }));
}

function recordOf(name: string): Omit<Program, "names"> | undefined {
  switch (name) {
    case "robocopy":
    case "xcopy":
      return { effects: copiesTree };
    case "takeown":
      return { effects: (call) => changesPermissions(call, call.has("/r")) };
    case "icacls":
      return {
        effects: (call) => {
          const changes = call.has(
            "/grant",
            "/deny",
            "/remove",
            "/reset",
            "/setowner",
            "/inheritance",
          );
          return changes ? changesPermissions(call, call.has("/t")) : [];
        },
      };
    case "attrib":
      return { effects: changesAttributes };
    case "findstr":
      return { effects: searches, readOnly: (call) => !call.has("/f", "/s", "/d") };
    // Without their endings, these names are PowerShell's own commands.
    case "fc.exe":
    case "more.com":
      return { effects: ({ operands }) => operands.map((file) => ({ kind: "read", file })) };
    case "where":
    case "tasklist":
      return { readOnly: true };
    default:
      return undefined;
  }
}

/** The record of one of Windows' programs. */
export function findWindowsProgram(path: string): Program | undefined {
  const fileName = path.slice(lastSeparatorIn(path) + 1);
  const name = programKey(fileName);
  if (WRITES_ON_WINDOWS.includes(name)) {
    const unixProgram = findProgram(name, []);
    return unixProgram && { ...unixProgram, readOnly: false };
  }
  const record = recordOf(name) ?? recordOf(fileName.toLowerCase());
  return record && { ...record, names: [name], parse: parseSwitches };
}
