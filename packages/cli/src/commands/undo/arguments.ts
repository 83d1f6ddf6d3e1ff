import type { CommandDefinition } from "../../arguments/command.js";
import { switchFlag } from "../../arguments/flags.js";

export const undoCommand: CommandDefinition = (program, choose) => {
  program.command(
    "undo [id] [paths..]",
    "List the files that a guard saved, or restore them",
    (command) =>
      command
        .positional("id", {
          type: "string",
          describe: "The save to restore, or a path to take from the newest save that holds it",
        })
        .positional("paths", {
          type: "string",
          array: true,
          default: [],
          describe: "Only these files or folders of it",
        })
        .options({
          last: switchFlag("Restore this project's newest save"),
          all: switchFlag("List the saves of every project"),
          yes: { ...switchFlag("Replace files that have changed without asking"), alias: "y" },
        }),
    choose(async (flags) => {
      const { undo } = await import("./command.js");
      return undo(flags);
    }),
  );
};
