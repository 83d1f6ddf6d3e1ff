#!/usr/bin/env node
import { EXIT_BUG, EXIT_LOST_OUTPUT, isSystemError, UserError } from "./errors.js";
import { watchOutput } from "./output.js";
import { runProgram } from "./program.js";
import { printError } from "./terminal.js";

function reportLostOutput(error: Error): void {
  printError(`The output could not be written: ${error.message}`);
  // A write can fail before or after the command ends, so the exit code is settled at the exit.
  // A command that failed keeps its own code.
  process.once("exit", (exitCode) => {
    if (exitCode === 0) process.exitCode = EXIT_LOST_OUTPUT;
  });
}

/** Prints an error that ended the command, and returns the exit code for it. */
function reportFailure(error: unknown): number {
  if (error instanceof UserError) {
    printError(error.message);
    return error.exitCode;
  }
  if (isSystemError(error)) {
    printError(error.message);
    return 1;
  }
  const details = error instanceof Error ? error.stack : undefined;
  printError("This is a bug in codex-kit.", details ?? String(error));
  return EXIT_BUG;
}

watchOutput(reportLostOutput);
try {
  process.exitCode = await runProgram(process.argv.slice(2), process.cwd());
} catch (error) {
  process.exitCode = reportFailure(error);
}
