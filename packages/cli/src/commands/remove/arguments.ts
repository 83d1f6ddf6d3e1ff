import type { CommandDefinition } from "../../arguments/command.js";
import { switchFlag, textFlag } from "../../arguments/flags.js";

export const removeCommand: CommandDefinition = (program, choose) => {
  program.command(
    "remove [sources..]",
    "Take our hooks out of a hooks.json",
    (command) =>
      command
        .positional("sources", {
          type: "string",
          array: true,
          default: [],
          describe: "Their paths or names",
        })
        .options({
          output: {
            ...textFlag("The hooks.json (default: that of the last build)"),
            alias: "o",
          },
          user: { ...switchFlag("Take them out of the Codex home"), conflicts: "output" },
          all: switchFlag("Every hook that we built"),
          purge: switchFlag("Delete removed hooks' bundles too"),
        }),
    choose(async (flags) => {
      const { remove } = await import("./command.js");
      return remove(flags);
    }),
  );
};
