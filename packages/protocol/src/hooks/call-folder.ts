// Before 0.177.3, Codex runs a command in its `workdir` and gives hooks the session's folder as `cwd`.
// By then it has written the model's call to the transcript, and that holds the `workdir`.
import { resolveFolder } from "../sessions/paths.js";
import { attempt } from "../support/errors.js";
import { isRecord } from "../support/is-record.js";
import { realPathOf } from "../support/paths.js";
import { readPart } from "../support/read-part.js";

// Like its shell, a recorded call's folder travels on its input.
const FOLDER = /*@__PURE__*/ Symbol.for("codex-kit.folder");

/** The call is nearly always the last record. The output of parallel calls may follow it. */
const TAIL_LENGTHS = [32 * 1024, 1024 * 1024];
/** The command is JSON inside JSON there, so that one character may take this many bytes. */
const BYTES_PER_CHARACTER = 7;

interface ToolInput {
  cwd: string;
  tool_name: string;
  tool_input: unknown;
  tool_use_id?: string;
  transcript_path?: string | null;
}

/** A copy of an input that says in which folder its command ran. */
export function withFolder<Input extends object>(input: Input, folder: string): Input {
  return { ...input, [FOLDER]: folder };
}

/** The folder in which a call runs. It is `cwd` if the transcript is missing, or does not say. */
export function folderOfCall(input: ToolInput): string {
  if (input.tool_name !== "Bash") return input.cwd;
  return (input as { [FOLDER]?: string })[FOLDER] ?? attempt(() => recover(input)) ?? input.cwd;
}

function recover(input: ToolInput): string | undefined {
  const { cwd, tool_input, tool_use_id: id, transcript_path: path } = input;
  // A hook runs in the session's folder, so any other `cwd` has the `workdir` applied already.
  if (!path || !id || !isFolderOfProcess(cwd)) return undefined;
  const command = isRecord(tool_input) ? String(tool_input.command) : "";
  for (const tailLength of TAIL_LENGTHS) {
    const length = tailLength + BYTES_PER_CHARACTER * command.length;
    const tail = readPart(path, "end", length);
    const given = argumentsOfCall(tail, id);
    if (given) return typeof given.workdir === "string" ? resolveFolder(cwd, given.workdir) : cwd;
    if (tail.length < length) break;
  }
  return undefined;
}

function isFolderOfProcess(folder: string): boolean {
  return folder === process.cwd() || realPathOf(folder) === process.cwd();
}

/** Only the lines that hold the id are decoded. */
function argumentsOfCall(tail: Buffer, id: string): Record<string, unknown> | undefined {
  const quotedId = JSON.stringify(id);
  for (let index = tail.lastIndexOf(quotedId); index > 0; ) {
    const start = tail.lastIndexOf("\n", index) + 1;
    const end = tail.indexOf("\n", index);
    const line = tail.toString("utf8", start, end === -1 ? undefined : end);
    const payload = attempt(() => JSON.parse(line).payload);
    if (payload?.type === "function_call" && payload.call_id === id) {
      return JSON.parse(payload.arguments);
    }
    index = tail.lastIndexOf(quotedId, start);
  }
  return undefined;
}
