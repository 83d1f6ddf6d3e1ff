import type { CommandDefinition } from "./command.js";
import { switchFlag } from "./flags.js";

export const reportCommand: CommandDefinition = (program, choose) => {
  program.command(
    "report [file]",
    "Summarise the output of codex exec --json",
    (command) =>
      command
        .positional("file", { type: "string", describe: "Default: stdin" })
        .options({
          json: switchFlag("Print the summary as JSON"),
          answer: switchFlag("Print only the answer"),
        })
        .conflicts("json", "answer")
        .epilog("Exit codes: 0 completed, 1 failed, 2 incomplete, 3 unreadable."),
    choose(async (flags) => (await import("../commands/report.js")).report(flags)),
  );
};
