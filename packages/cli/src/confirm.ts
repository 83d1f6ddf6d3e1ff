import { createInterface } from "node:readline/promises";

/** Asks a question on the terminal. The caller checks that there is one. */
export async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl-C and Ctrl-D close the terminal without an answer, and both mean no.
  const closed = new Promise<string>((resolve) => terminal.on("close", () => resolve("")));
  const answered = terminal.question(question).catch(() => "");
  const answer = await Promise.race([answered, closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** Whether Codex started this process for one of its model's tool calls. */
export function isInToolCall(): boolean {
  return Boolean(process.env.CODEX_THREAD_ID);
}
