import yargs from "yargs";
import { type Choose, usageError } from "./arguments/command.js";
import { buildCommand } from "./commands/build/arguments.js";
import { decisionsCommand } from "./commands/decisions/arguments.js";
import { doctorCommand } from "./commands/doctor/arguments.js";
import { initCommand } from "./commands/init/arguments.js";
import { removeCommand } from "./commands/remove/arguments.js";
import { replayCommand } from "./commands/replay/arguments.js";
import { reportCommand } from "./commands/report/arguments.js";
import { runCommand } from "./commands/run/arguments.js";
import { sessionsCommand } from "./commands/sessions/arguments.js";
import { trustCommand } from "./commands/trust/arguments.js";
import { undoCommand } from "./commands/undo/arguments.js";
import { VERSION } from "./version.js";

const COMMANDS = [
  initCommand,
  buildCommand,
  runCommand,
  doctorCommand,
  trustCommand,
  undoCommand,
  removeCommand,
  reportCommand,
  sessionsCommand,
  replayCommand,
  decisionsCommand,
];

const HELP_WIDTH = 120;

/** Parses the arguments, runs the command that they choose, and returns the exit code. */
export async function runProgram(args: string[], cwd: string): Promise<number> {
  let runChosen: (() => Promise<unknown>) | undefined;
  const choose: Choose = (action) => (flags) => {
    runChosen = () => action({ ...flags, cwd });
  };

  const program = yargs(args).scriptName("codex-kit");
  for (const addCommand of COMMANDS) addCommand(program, choose);
  program
    .version(VERSION)
    .alias({ h: "help", v: "version" })
    .parserConfiguration({ "dot-notation": false })
    .detectLocale(false)
    .wrap(Math.min(process.stdout.columns ?? HELP_WIDTH, HELP_WIDTH))
    .strict()
    .exitProcess(false)
    .fail((message, error) => {
      throw usageError(message ?? error.message);
    })
    .parseSync();

  const result = await runChosen?.();
  return typeof result === "number" ? result : 0;
}
