import { ScaffoldError, type ScaffoldOptions, scaffold } from "create-codex-hooks";
import { UserError } from "../../errors.js";
import { print } from "../../terminal.js";

export async function runScaffold(options: ScaffoldOptions): Promise<void> {
  try {
    const { message } = await scaffold(options);
    print(message);
  } catch (error) {
    if (error instanceof ScaffoldError) throw new UserError(error.message);
    throw error;
  }
}
