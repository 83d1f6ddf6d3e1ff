import type { CommandDefinition } from "../../arguments/command.js";
import { maskFlag, switchFlag, textFlag } from "../../arguments/flags.js";
import { sinceFlag } from "../../arguments/since.js";

const EXIT_CODES =
  "Exit codes: 0 completed, 1 failed, 2 incomplete, 3 unreadable or not checkable, " +
  "4 a condition of --fail-on holds.";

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
          diff: switchFlag("Print how the project has changed since the run started"),
          "fail-on": {
            type: "string",
            requiresArg: true,
            describe:
              "Exit with 4 on any of these: refused, no-answer, no-changes, or a hook's outcome such as denied",
          },
          since: sinceFlag,
          stderr: textFlag(
            "The file that holds Codex's stderr, to show its end if the run is incomplete",
          ),
          mask: maskFlag,
        })
        .conflicts({
          json: ["answer", "markdown", "diff"],
          answer: ["markdown", "diff"],
          markdown: "diff",
        })
        .epilog(EXIT_CODES),
    choose(async (flags) => {
      const { report } = await import("./command.js");
      return report(flags);
    }),
  );
};
