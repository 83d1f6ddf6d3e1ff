import { excerpt } from "../jsonl/line-splitter.js";
import { jsonObjectIn } from "../support/json-object.js";
import { asFields, asNumber, asText, type Fields } from "./fields.js";
import { SHELL_TOOL } from "./tool-requests.js";

/** What Codex told the model about a command or a patch. */
export interface CommandOutput {
  exitCode?: number;
  /** The id of a process that is still running. Its exit code comes from a later `write_stdin`. */
  processId?: number;
  /** Why a patch did not fit its file. */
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

/** A call that a denial may be about. What a script computes is absent. */
interface Candidate {
  tool?: string;
  input?: Fields;
}

const BODY_MARK = "\nOutput:\n";
const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d+)$/m;
const PROCESS_ID = /^Process running with session ID (\d+)$/m;
const SANDBOX_FAILURE = /^(?:failed in sandbox|exec_command failed).*?exit[ _]code: (-?\d+)/;
const PATCH_REJECTION = /^apply_patch verification failed.*/;
const UNKNOWN_TOOL = /^unsupported (custom tool )?call: \S+$/;
const BAD_ARGUMENTS = "failed to parse function arguments";
const DENIAL_START = /^(Command|Tool call) blocked by PreToolUse hook: /;
const COMMAND_MARK = ". Command: ";
const TOOL_MARK = ". Tool: ";

/** Reads the output of any generation of shell call or patch. */
export function readCommandOutput(text: string): CommandOutput {
  const json = text.startsWith("{") ? jsonObjectIn(text) : undefined;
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

/** Reads the output of a call that Codex could not start, and so put to no hook. */
export function readMalformedCall(text: string, tool: string): string | undefined {
  // Other tools check their arguments only after the hooks have run.
  const hasBadCommand = tool === SHELL_TOOL && text.startsWith(BAD_ARGUMENTS);
  return hasBadCommand || UNKNOWN_TOOL.test(text) ? excerpt(text) : undefined;
}

/**
 * Reads the output of a call that a hook blocked.
 *
 * @param candidates - The calls that it may be about. They tell a command or a tool that Codex
 * appended from a reason that happens to hold the same words.
 */
export function readDenial(text: string, candidates: Candidate[]): Denial | undefined {
  const start = DENIAL_START.exec(text);
  if (!start) return undefined;
  const rest = text.slice(start[0].length);
  const isCommand = start[1] === "Command";
  const mark = isCommand ? COMMAND_MARK : TOOL_MARK;

  const names = candidates.map(({ tool, input }) => (isCommand ? asText(input?.command) : tool));
  let name = names.find((known) => known !== undefined && rest.endsWith(mark + known));
  const hasComputedCall = candidates.some(({ input }) => input === undefined);
  if (name === undefined && hasComputedCall) {
    // A command may hold the mark itself, but the name of a tool cannot.
    const markStart = isCommand ? rest.indexOf(mark) : rest.lastIndexOf(mark);
    if (markStart !== -1) name = rest.slice(markStart + mark.length);
  }
  if (name === undefined) return { reason: rest };

  const reason = rest.slice(0, -(mark + name).length);
  return isCommand ? { reason, command: name } : { reason, tool: name };
}

function numberIn(text: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
