import type { CommandDefinition } from "../../arguments/command.js";
import { maskFlag, switchFlag, textFlag } from "../../arguments/flags.js";
import { sinceFlag } from "../../arguments/since.js";

export const decisionsCommand: CommandDefinition = (program, choose) => {
  program.command(
    "decisions [folders..]",
    "Show what this project's hooks decided",
    (command) =>
      command
        .positional("folders", {
          type: "string",
          array: true,
          describe: "Folders of other decision logs, or of projects (default: this project)",
        })
        .options({
          since: sinceFlag,
          all: switchFlag("Every project, not only this one"),
          session: textFlag("Only the session whose id starts with this, in any project"),
          outcome: { type: "string", requiresArg: true, describe: "Only these outcomes, as A,B" },
          rule: {
            type: "string",
            requiresArg: true,
            describe: "Only these rules, such as git.clean or git.*",
          },
          markdown: switchFlag("Print the tables as Markdown"),
          mask: maskFlag,
          json: switchFlag("Print every matching record, and the totals, as JSON"),
        })
        .conflicts("json", "markdown"),
    choose(async (flags) => {
      const { decisions } = await import("./command.js");
      return decisions(flags);
    }),
  );
};
