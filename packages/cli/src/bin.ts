#!/usr/bin/env node
import { EXIT_BUG, isSystemError, UserError } from "./errors.js";
import { runProgram } from "./program.js";
import { printError } from "./terminal.js";

// A reader that has left, such as `head`, must not change the exit code.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  process.exitCode = await runProgram(process.argv.slice(2), process.cwd());
} catch (error) {
  const isExpected = error instanceof UserError || isSystemError(error);
  printError(
    isExpected ? error.message : `This is a bug in codex-kit.\n${(error as Error).stack ?? error}`,
  );
  process.exitCode = error instanceof UserError ? error.exitCode : isExpected ? 1 : EXIT_BUG;
}
