import { EXIT_BUG, isSystemError, UserError } from "./errors.js";
import { runProgram } from "./program.js";
import { printError } from "./terminal.js";

/** Runs one command line, prints any error that ends it, and returns the exit code. */
export async function main(args: string[], cwd: string): Promise<number> {
  try {
    return await runProgram(args, cwd);
  } catch (error) {
    return reportFailure(error);
  }
}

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
