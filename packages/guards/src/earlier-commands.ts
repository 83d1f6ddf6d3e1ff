// What a line has done by the time that one of its commands runs.
import type { AnalysedCommand, Analysis } from "@codex-kit/hooks/files";
import { lineOf } from "./commands.js";
import { changesFolder } from "./folder-changes.js";
import { remembered } from "./remembered.js";

export interface EarlierCommands {
  folderChanges: number;
  lastFolderChange?: AnalysedCommand;
  makesRepository: boolean;
  runsMktemp: boolean;
}

const NOTHING_YET: EarlierCommands = {
  folderChanges: 0,
  makesRepository: false,
  runsMktemp: false,
};

const summariesOf = /*@__PURE__*/ remembered(({ commands }: Analysis) => {
  const summaries = new Map<AnalysedCommand, EarlierCommands>();
  const soFar = { ...NOTHING_YET };
  for (const command of commands) {
    summaries.set(command, { ...soFar });
    if (changesFolder(command)) {
      soFar.folderChanges += 1;
      soFar.lastFolderChange = command;
    }
    if (/^git (init|clone)\b/.test(lineOf(command))) soFar.makesRepository = true;
    if (command.name === "mktemp") soFar.runsMktemp = true;
  }
  return summaries;
});

/** For a command that is only suspected, nothing is taken to come before it. */
export function summaryBefore(call: Analysis, command: AnalysedCommand): EarlierCommands {
  return summariesOf(call).get(command) ?? NOTHING_YET;
}
