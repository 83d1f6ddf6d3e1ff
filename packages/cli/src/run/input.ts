import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { HOOK_EVENTS, type HookEventName } from "@codex-kit/protocol";
import { bashInput, hookInput, type ToolEventName } from "@codex-kit/testing";
import { EXIT_USAGE, UserError } from "../errors.js";
import { decodeText, isJsonObject, type JsonObject } from "../json-file.js";

export interface InputOptions {
  cwd: string;
  command?: string;
  /** An input as JSON, or a log. */
  file?: string;
  sample?: boolean;
  /** Which call of a log, from 1. Default: the last. */
  call?: number;
}

/** The text for the hook's stdin, and a few words on where it came from. */
export async function chooseInput(
  event: HookEventName,
  options: InputOptions,
): Promise<{ text: string; origin: string }> {
  const { cwd, command, file, sample } = options;
  if (command !== undefined) {
    if (HOOK_EVENTS[event].matcherField !== "tool_name") {
      throw new UserError(
        `--command is for tool events, and this is a ${event} hook. Give an input file, or --sample.`,
        EXIT_USAGE,
      );
    }
    return {
      text: JSON.stringify(bashInput(command, { hook_event_name: event as ToolEventName, cwd })),
      origin: "--command",
    };
  }
  const isFile = file && file !== "-";
  const readsStdin = !isFile && !sample && !process.stdin.isTTY;
  const text = decodeText(
    isFile
      ? readFileSync(resolve(cwd, file))
      : readsStdin
        ? await buffer(process.stdin)
        : Buffer.of(),
  );
  if (!isFile && text.trim() === "")
    return { text: JSON.stringify(hookInput(event, { cwd })), origin: "a sample input" };
  const origin = isFile ? file : "stdin";
  const log = text
    .split("\n")
    .map(logEntryIn)
    .filter((entry) => entry !== undefined);
  // Anything else goes to the hook as it is, since how a hook takes bad input is worth trying.
  return log.length > 0 ? replay(event, log, origin, options.call) : { text, origin };
}

function logEntryIn(line: string): JsonObject | undefined {
  try {
    const entry: unknown = JSON.parse(line);
    return isJsonObject(entry) && "timestamp" in entry && "level" in entry ? entry : undefined;
  } catch {
    return undefined;
  }
}

function replay(
  event: HookEventName,
  log: JsonObject[],
  origin: string,
  chosen?: number,
): { text: string; origin: string } {
  const ofEvent = log.filter(({ hookType }) => hookType === event);
  const starts = ofEvent.filter(({ message }) => String(message).endsWith(" was called"));
  const calls = starts.length > 0 ? starts : ofEvent;
  const number = chosen ?? calls.length;
  const input = calls[number - 1]?.input;
  if (!isJsonObject(input))
    throw new UserError(
      `${origin} is a log with ${calls.length} ${event} calls, so that one cannot be replayed.`,
    );
  if (!("transcript_path" in input)) {
    throw new UserError(
      `${origin} leaves inputs out. Log with CODEX_HOOKS_LOG_INPUT=1 to replay a call.`,
    );
  }
  return { text: JSON.stringify(input), origin: `call ${number} of ${calls.length} in ${origin}` };
}
