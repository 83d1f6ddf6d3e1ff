#!/usr/bin/env node
import { EXIT_LOST_OUTPUT } from "./errors.js";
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

if (!process.getBuiltinModule) {
  const found = `${process.execPath} is ${process.version}`;
  printError(`codex-kit and its hooks need Node 20.19+ or 22.3+, but ${found}.`);
  process.exit(1);
}

watchOutput(reportLostOutput);
// It is loaded only now, since an older Node cannot even parse all that it imports.
const { main } = await import("./main.js");
process.exitCode = await main(process.argv.slice(2), process.cwd());
