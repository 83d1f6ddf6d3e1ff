import { BUNDLE_FLAGS } from "../../arguments/bundle-flags.js";
import type { CommandDefinition } from "../../arguments/command.js";
import { switchFlag, textFlag } from "../../arguments/flags.js";

export const runCommand: CommandDefinition = (program, choose) => {
  program.command(
    "run <source> [file]",
    "Try one hook, and show what Codex would make of its answer",
    (command) =>
      command
        .positional("source", {
          type: "string",
          demandOption: true,
          describe: "The hook's source",
        })
        .positional("file", {
          type: "string",
          describe: "An input as JSON, or a log to replay (default: stdin, else a sample)",
        })
        .options({
          command: textFlag("A Bash command to ask the hook about; it is not run"),
          patch: textFlag(
            "A patch to ask the hook about, or a file that holds one; it is not applied",
          ),
          sample: switchFlag("Use a sample input, and leave stdin unread"),
          call: {
            type: "number",
            requiresArg: true,
            describe: "Which call of a log, from 1 (default: the last)",
          },
          json: switchFlag("Print the result as JSON"),
          ...BUNDLE_FLAGS,
        })
        .conflicts({
          command: ["file", "sample", "patch"],
          patch: ["file", "sample"],
          sample: "file",
        }),
    choose(async (flags) => {
      const { run } = await import("./command.js");
      return run(flags);
    }),
  );
};
