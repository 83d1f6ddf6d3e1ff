import { createReadStream, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { HOOK_EVENTS, type HookEventName } from "@codex-kit/protocol";
import { LineReader, sampleHookInput } from "@codex-kit/protocol/internal";
import { EXIT_USAGE, UserError } from "../../errors.js";
import { decodeText, isFile } from "../../files.js";
import { LoggedCalls } from "./logged-calls.js";
import { sampleToolCall } from "./tool-call.js";

/** The limit for one input, and so for one line of a log. A log itself has no limit. */
const MAX_INPUT_LENGTH = 128 * 1024 * 1024;
const INPUT_LIMIT = "the limit of 128 MiB for one input";
const PATCH_START = "*** Begin Patch";

export interface InputOptions {
  cwd: string;
  command?: string;
  /** A patch, the file that holds one, or "-" for stdin. */
  patch?: string;
  /** An input as JSON, or a log. */
  file?: string;
  sample?: boolean;
  /** Which call of a log, from 1. The default is the last. */
  call?: number;
}

export interface ChosenInput {
  /** The text for the hook's stdin. */
  text: string;
  /** A few words on where it came from. */
  origin: string;
}

export async function chooseInput(
  event: HookEventName,
  options: InputOptions,
): Promise<ChosenInput> {
  const { cwd, command, patch, file, sample, call } = options;
  if (command !== undefined) {
    requireToolEvent(event, "--command");
    const input = sampleToolCall(event, "Bash", command, cwd);
    return { text: JSON.stringify(input), origin: "--command" };
  }
  if (patch !== undefined) {
    requireToolEvent(event, "--patch");
    const input = sampleToolCall(event, "apply_patch", await readPatch(patch, cwd), cwd);
    return { text: JSON.stringify(input), origin: "--patch" };
  }
  if (file && file !== "-") {
    return readInputOrLog(createReadStream(resolve(cwd, file)), file, event, call);
  }
  if (!sample && !process.stdin.isTTY) {
    const input = await readInputOrLog(process.stdin, "stdin", event, call);
    if (input.text.trim() !== "") return input;
  }
  return { text: JSON.stringify(sampleHookInput(event, { cwd })), origin: "a sample input" };
}

function requireToolEvent(event: HookEventName, flag: string): void {
  if (HOOK_EVENTS[event].matcherField === "tool_name") return;
  throw new UserError(
    `${flag} is for tool events, and this is a ${event} hook. Give an input file, or --sample.`,
    EXIT_USAGE,
  );
}

async function readPatch(given: string, cwd: string): Promise<string> {
  if (given.includes(PATCH_START)) return given;
  const path = resolve(cwd, given);
  let patch = "";
  if (given === "-") patch = decodePatch(await buffer(process.stdin), "stdin");
  else if (isFile(path)) patch = decodePatch(readFileSync(path), given);
  if (patch.includes(PATCH_START)) return patch;
  throw new UserError(
    `--patch takes a patch in Codex's form, from "${PATCH_START}" to "*** End Patch", or a file that holds one. It got: ${given}`,
    EXIT_USAGE,
  );
}

function decodePatch(bytes: Uint8Array, origin: string): string {
  try {
    return decodeText(bytes);
  } catch {
    throw new UserError(`${origin} is not UTF-8 text. Save the patch as UTF-8.`, EXIT_USAGE);
  }
}

/** Reads a stream once. If it proves to be a log, only the call that was asked for is kept. */
async function readInputOrLog(
  stream: Readable,
  origin: string,
  event: HookEventName,
  wantedCall: number | undefined,
): Promise<ChosenInput> {
  const calls = new LoggedCalls(event, wantedCall);
  let text = "";

  function line(content: string, ended: boolean): void {
    calls.addLine(content);
    if (calls.isLog) return;
    text += ended ? `${content}\n` : content;
    if (text.length > MAX_INPUT_LENGTH) {
      throw new UserError(`${origin} is not a hook's log, and it is over ${INPUT_LIMIT}.`);
    }
  }

  function tooLong(): never {
    throw new UserError(`${origin} has a line that is over ${INPUT_LIMIT}.`);
  }

  const lines = new LineReader({ line, tooLong }, MAX_INPUT_LENGTH);
  for await (const chunk of stream) lines.push(chunk);
  lines.end();

  // Anything but a log goes to the hook as it is, since how a hook takes bad input is worth trying.
  return calls.isLog ? calls.chosenCall(origin) : { text, origin };
}
