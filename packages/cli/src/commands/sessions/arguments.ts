import type { CommandDefinition } from "../../arguments/command.js";
import { maskFlag, switchFlag } from "../../arguments/flags.js";
import { sinceFlag } from "../../arguments/since.js";

export const sessionsCommand: CommandDefinition = (program, choose) => {
  program.command(
    "sessions [id]",
    "List this project's Codex sessions, or show what happened in one",
    (command) =>
      command
        .positional("id", {
          type: "string",
          describe: "A session's id, the start of its id, or the path of its file",
        })
        .options({
          since: sinceFlag,
          all: switchFlag("List the sessions of every project"),
          json: switchFlag("Print the result as JSON"),
          markdown: switchFlag("Print a transcript, with the hooks' decisions"),
          mask: maskFlag,
        })
        .conflicts("json", "markdown"),
    choose(async (flags) => (await import("./command.js")).sessions(flags)),
  );
};
