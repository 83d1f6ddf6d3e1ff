#!/usr/bin/env node
import "./check-node.js";
import { EXIT_LOST_OUTPUT } from "./errors.js";
import { main } from "./main.js";
import { watchOutput } from "./output.js";
import { printError } from "./terminal.js";

function reportLostOutput(error: Error): void {
  printError(`The output could not be written: ${error.message}`);
  // A write can fail before or after the command ends, so the exit code is settled at the exit.
  // A command that failed keeps its own code.
  process.once("exit", (exitCode) => {
    if (exitCode === 0) process.exitCode = EXIT_LOST_OUTPUT;
  });
}

watchOutput(reportLostOutput);
process.exitCode = await main(process.argv.slice(2), process.cwd());
