import { createInterface } from "node:readline/promises";
import { UserError } from "./errors.js";

/**
 * Asks a question on the terminal. The caller checks that there is one.
 *
 * @param signal - Withdraws the question, which then counts as a no.
 */
export async function confirm(question: string, signal?: AbortSignal): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl-C and Ctrl-D close the terminal without an answer, and both mean no.
  const closed = new Promise<string>((resolve) => terminal.on("close", () => resolve("")));
  const answered = terminal.question(question, { signal }).catch(() => "");
  const answer = await Promise.race([answered, closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** Whether Codex started this process for one of its model's tool calls. */
export function isInToolCall(): boolean {
  return Boolean(process.env.CODEX_THREAD_ID);
}

/** @param action - What the command was about to do, as in "Trusting hooks". */
export function toolCallError(action: string): UserError {
  return new UserError(
    `${action} changes what Codex runs, and this command was started from one of Codex's tool calls. Nothing was changed. Ask the user to run it in their own terminal.`,
  );
}
