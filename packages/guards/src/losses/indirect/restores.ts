import { isGiven } from "@codex-kit/analysis/internal";
import type { Analysis, Command } from "@codex-kit/hooks/files";
import { attempt } from "@codex-kit/protocol/internal";
import { chooseEntries } from "../store/choose.js";
import { filesOf, readSaves, type SavedEntry } from "../store/layout.js";
import { planRestore } from "../store/restore.js";
import type { LookUp } from "./lead.js";

/** `codex-kit undo` writes the files of a save, so `protect` and the `guards.*` rules must see them. */
export function restoresIn({ commands }: Analysis): LookUp[] {
  return commands.filter(isUndo).map((command) => ({
    command,
    find() {
      const restores = new Set(filesOf(entriesOf(command)).map(({ path }) => path));
      return { supplement: { restores: [...restores] } };
    },
  }));
}

function isUndo({ canonicalName, subcommands }: Command): boolean {
  return canonicalName === "codex-kit" && subcommands[0] === "undo";
}

/** If the line does not show which save is meant, any may be. */
function entriesOf(command: Command): SavedEntry[] {
  const { operands, folders } = command;
  const known = folders.filter((folder) => folder !== undefined);
  const isPlain = known.length === folders.length && operands.every((word) => word.known);
  if (!isPlain) return readSaves().flatMap(({ entries }) => entries);

  const names = operands.map(({ text }) => text);
  const isLast = isGiven(command, "--last");
  const onlyLists = names.length === 0 && !isLast;
  if (onlyLists) return [];
  return known.flatMap((folder) => {
    const chosen = attempt(() => chooseEntries(names, isLast, folder));
    if (!chosen) return [];
    // A save may hold files that its call left alone, and those are not written.
    return attempt(() => planRestore(chosen.save, chosen.entries).files) ?? chosen.entries;
  });
}
