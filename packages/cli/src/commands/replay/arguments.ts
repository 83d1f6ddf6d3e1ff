import { BUNDLE_FLAGS } from "../../arguments/bundle-flags.js";
import type { CommandDefinition } from "../../arguments/command.js";
import { maskFlag, switchFlag, textFlag } from "../../arguments/flags.js";
import { sinceFlag } from "../../arguments/since.js";

const DEFAULT_TIMEOUT_SECONDS = 5;
const MAX_TIMEOUT_SECONDS = 3600;

function parseTimeout(given: string | string[]): number {
  const text = [given].flat().at(-1);
  const seconds = Number(text);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  throw new Error(
    `--timeout takes a number of seconds, above 0 and up to ${MAX_TIMEOUT_SECONDS}; got "${text}".`,
  );
}

export const replayCommand: CommandDefinition = (program, choose) => {
  program.command(
    "replay <source> [paths..]",
    "Show what a hook would have decided about the calls of past sessions",
    (command) =>
      command
        .positional("source", { type: "string", demandOption: true, describe: "The hook's source" })
        .positional("paths", {
          type: "string",
          array: true,
          describe: "Session files, or folders to search (default: this project's sessions)",
        })
        .options({
          against: textFlag("Another hook's source; show only the decisions that differ"),
          since: sinceFlag,
          all: switchFlag("Take the sessions of every project"),
          timeout: {
            type: "string",
            requiresArg: true,
            default: String(DEFAULT_TIMEOUT_SECONDS),
            coerce: parseTimeout,
            describe: "The seconds after which a call counts as hanging",
          },
          "any-event": switchFlag("Also accept a PostToolUse or UserPromptSubmit hook"),
          json: switchFlag("Print every decision as JSON"),
          mask: maskFlag,
          loader: BUNDLE_FLAGS.loader,
        })
        .epilog("No recorded command is run, but the hook's own code is."),
    choose(async (flags) => (await import("./command.js")).replay(flags)),
  );
};
