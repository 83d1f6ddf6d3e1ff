import { ScaffoldError, type ScaffoldOptions, scaffold } from "create-codex-hooks";
import { UserError } from "../errors.js";
import { print } from "../terminal.js";

export async function runScaffold(options: ScaffoldOptions): Promise<void> {
  const { message } = await scaffold(options).catch((error) => {
    throw error instanceof ScaffoldError ? new UserError(error.message) : error;
  });
  print(message);
}
