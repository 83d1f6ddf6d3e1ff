import type { CommandDefinition } from "../../arguments/command.js";
import { switchFlag, textFlag } from "../../arguments/flags.js";
import { sinceFlag } from "../../arguments/since.js";

export const decisionsCommand: CommandDefinition = (program, choose) => {
  program.command(
    "decisions",
    "Show what this project's hooks decided",
    {
      since: sinceFlag,
      all: switchFlag("Every project, not only this one"),
      session: textFlag("Only the session whose id starts with this, in any project"),
      outcome: { type: "string", requiresArg: true, describe: "Only these outcomes, as A,B" },
      json: switchFlag("Print every matching record, and the totals, as JSON"),
    } as const,
    choose(async (flags) => {
      const { decisions } = await import("./command.js");
      return decisions(flags);
    }),
  );
};
