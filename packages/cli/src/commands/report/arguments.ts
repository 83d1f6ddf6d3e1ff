import type { CommandDefinition } from "../../arguments/command.js";
import { switchFlag } from "../../arguments/flags.js";
import { sinceFlag } from "../../arguments/since.js";

const EXIT_CODES =
  "Exit codes: 0 completed, 1 failed, 2 incomplete, 3 unreadable, " +
  "4 completed with a decision that --fail-on names.";

export const reportCommand: CommandDefinition = (program, choose) => {
  program.command(
    "report [file]",
    "Summarise the output of codex exec --json, with what the hooks decided",
    (command) =>
      command
        .positional("file", { type: "string", describe: "Default: stdin" })
        .options({
          json: switchFlag("Print the summary as JSON"),
          answer: switchFlag("Print only the answer"),
          markdown: switchFlag("Print a summary for a job's page or a pull request"),
          "fail-on": {
            type: "string",
            requiresArg: true,
            describe: "Exit with 4 if a hook came to one of these outcomes, such as denied,gave-up",
          },
          since: sinceFlag,
        })
        .conflicts({ json: ["answer", "markdown"], answer: "markdown" })
        .epilog(EXIT_CODES),
    choose(async (flags) => {
      const { report } = await import("./command.js");
      return report(flags);
    }),
  );
};
