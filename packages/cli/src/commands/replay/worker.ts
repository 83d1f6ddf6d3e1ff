// The process in which a replayed hook runs. It loads the bundle that is its argument, and answers
// each question that the command sends with one message. If the hook ends or blocks this process,
// the command starts another.
import { existsSync } from "node:fs";
import { decideInProcess, importHook } from "@codex-kit/hooks/internal";
import { outcomeOf } from "./outcome.js";
import type { Question, WorkerMessage, WorkerTask } from "./worker-messages.js";

type Hook = Parameters<typeof decideInProcess>[0];

const MAX_PRINTED_LENGTH = 10_000;

const ownFolder = process.cwd();
const sendMessage = process.send?.bind(process);
let hook: Hook;
/** What the hook has printed during this call. It is the reason if the hook exits with code 2. */
let printed = "";

/** Resolves once the message has left, so that it is not lost if the next call ends the process. */
function send(message: WorkerMessage): Promise<unknown> {
  return new Promise((resolve) => sendMessage?.(message, undefined, undefined, resolve));
}

function capturePrinting(stream: NodeJS.WriteStream): void {
  const write = stream.write.bind(stream) as (...args: unknown[]) => boolean;
  stream.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
    if (printed.length < MAX_PRINTED_LENGTH) printed += Buffer.from(chunk).toString();
    return write(chunk, ...rest);
  };
}

/** Codex runs a hook in its session's folder. If that is gone, the user's folder stands in. */
function enterFolder(folder: string | undefined): void {
  try {
    process.chdir(folder !== undefined && existsSync(folder) ? folder : ownFolder);
  } catch {
    // The path is a file now, or may not be entered.
    process.chdir(ownFolder);
  }
}

async function answer(question: Question, { name, deadline }: WorkerTask): Promise<void> {
  const { input, folder, shell, time, workdir } = question;
  printed = "";
  enterFolder(folder);
  const decision = await decideInProcess(hook, input, {
    name,
    deadline,
    host: { shell, time, workdir },
  });
  await send({ kind: "outcome", outcome: outcomeOf(hook.hookEventName, decision) });
}

capturePrinting(process.stdout);
capturePrinting(process.stderr);
process.on("exit", () => send({ kind: "exiting", printed }));
process.on("disconnect", () => process.exit());
// Work that a hook left running after its call is no fault of the call that comes next.
process.on("uncaughtException", () => {});
process.on("message", async (task: WorkerTask) => {
  for (const question of task.questions) await answer(question, task);
});
// A hook has no channel to its parent under Codex, so it gets none here.
process.send = undefined;

try {
  hook = (await importHook(process.argv[2] ?? "")) as Hook;
  await send({ kind: "ready" });
} catch (error) {
  printed = String(error);
  process.exit(1);
}
