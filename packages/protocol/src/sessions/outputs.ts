import { excerpt } from "../jsonl/line-splitter.js";
import { asFields, asNumber, asText, parseFields } from "./fields.js";

/** What Codex told the model about a command or a patch. */
export interface CommandOutput {
  exitCode?: number;
  /** The id of a process that is still running. Its exit code comes from a later `write_stdin`. */
  processId?: number;
  /** The first line of Codex's refusal of a patch. */
  rejection?: string;
  /** What the command itself printed. */
  body: string;
}

/** A call that a PreToolUse hook blocked. Some versions of Codex name its command or its tool. */
export interface Denial {
  reason: string;
  command?: string;
  tool?: string;
}

const BODY_MARK = "\nOutput:\n";
const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d+)$/m;
const PROCESS_ID = /^Process running with session ID (\d+)$/m;
const SANDBOX_FAILURE = /^(?:failed in sandbox|exec_command failed).*?exit[ _]code: (-?\d+)/;
const PATCH_REJECTION = /^(apply_patch verification failed|patch rejected).*/;
const DENIAL_START = /^(Command|Tool call) blocked by PreToolUse hook: /;
const COMMAND_MARK = ". Command: ";
const TOOL_MARK = ". Tool: ";

/** Reads the output of any generation of shell call or patch. */
export function readCommandOutput(text: string): CommandOutput {
  const json = text.startsWith("{") ? parseFields(text) : undefined;
  if (json) {
    const exitCode = asNumber(asFields(json.metadata).exit_code);
    return { exitCode, body: asText(json.output) ?? text };
  }

  const rejection = PATCH_REJECTION.exec(text)?.[0];
  if (rejection !== undefined) return { rejection: excerpt(rejection), body: text };

  const sandboxCode = numberIn(text, SANDBOX_FAILURE);
  const headerEnd = text.indexOf(BODY_MARK);
  if (sandboxCode !== undefined || headerEnd === -1) return { exitCode: sandboxCode, body: text };

  // Only the header is searched, as a command can print anything.
  const header = text.slice(0, headerEnd);
  const body = text.slice(headerEnd + BODY_MARK.length);
  const exitCode = numberIn(header, EXIT_CODE);
  const processId = numberIn(header, PROCESS_ID);
  if (exitCode !== undefined || processId !== undefined) return { exitCode, processId, body };

  // A patch sent as a command starts no process, and its own report follows the header.
  return { exitCode: numberIn(body, /^Exit code: (-?\d+)\n/), body };
}

/**
 * Reads the output of a call that a hook blocked.
 *
 * @param commands - The commands that it may be about. They tell a command that Codex appended
 * from a reason that happens to hold the same words.
 */
export function readDenial(text: string, commands?: string[]): Denial | undefined {
  const start = DENIAL_START.exec(text);
  if (!start) return undefined;
  const rest = text.slice(start[0].length);

  if (start[1] === "Tool call") {
    const end = rest.lastIndexOf(TOOL_MARK);
    if (end === -1) return { reason: rest };
    return { reason: rest.slice(0, end), tool: rest.slice(end + TOOL_MARK.length) };
  }

  const command = commands?.find((candidate) => rest.endsWith(COMMAND_MARK + candidate));
  if (command !== undefined) {
    return { reason: rest.slice(0, -(COMMAND_MARK + command).length), command };
  }
  const end = rest.indexOf(COMMAND_MARK);
  if (end === -1) return { reason: rest };
  return { reason: rest.slice(0, end), command: rest.slice(end + COMMAND_MARK.length) };
}

function numberIn(text: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
