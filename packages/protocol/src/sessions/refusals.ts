// How a session file shows that the user, a rule or the sandbox refused a call. Codex has no field
// for this, so it is read from what the model was told.
import { excerpt } from "../jsonl/line-splitter.js";

/** What the sandbox of a turn keeps its commands from. */
export interface Confinement {
  files: boolean;
  network: boolean;
}

/** A command that was not started. The reason is quoted twice, as Rust prints a nested error. */
const REJECTED_COMMAND =
  /^(?:exec_command failed|execution error).*?Rejected\(\\*"(.*?)\\*"\)[" }]*$/s;
/** Codex calls it a rejection too when it cannot find the folder or the shell of a command. */
const NOT_FOUND = /^Failed to create unified exec process: .*\(os error (2|20)\)$/;
/** A rule's reason starts by repeating the command. */
const QUOTED_COMMAND = /^`.*` rejected: /s;
const REFUSAL_STARTS = [
  "patch rejected",
  "exec command rejected",
  "rejected by user",
  "approval request failed",
  "approval policy is ",
  "user rejected MCP tool call",
  "user cancelled MCP tool call",
  "MCP tool call cancelled",
  "MCP tool call requires approval",
];
/** Codex puts this before the result of an MCP tool. */
const MCP_HEADER = /^Wall time: .*\nOutput:\n(?:\[\{"type":"text","text":")?/;

function unescaped(reason: string): string {
  return reason.replace(/\\+n/g, "\n").replace(/\\+(["'])/g, "$1");
}

/** The command that a refusal quotes, as `bash -lc 'COMMAND'`. Not every refusal does. */
export function refusedCommandIn(output: string): string | undefined {
  return /`(.*?)`(?:: CreateProcess| rejected: )/s.exec(output)?.[1];
}

/** Why Codex could not start a command that nobody refused, if this output says so. */
export function readStartFailure(output: string): string | undefined {
  const reason = REJECTED_COMMAND.exec(output)?.[1];
  return reason !== undefined && NOT_FOUND.test(reason) ? brief(reason) : undefined;
}

/** Why Codex would not start a call, if this output says that it was refused. */
export function readRefusal(output: string): string | undefined {
  if (readStartFailure(output) !== undefined) return undefined;
  const reason = REJECTED_COMMAND.exec(output)?.[1];
  if (reason !== undefined) return brief(unescaped(reason).replace(QUOTED_COMMAND, ""));

  const message = output.replace(MCP_HEADER, "");
  if (!REFUSAL_STARTS.some((start) => message.startsWith(start))) return undefined;
  return brief(message.replace(/"\}\]$/, ""));
}

/** Each is written as a program reports an error, and not as the name of a test might hold it. */
const FILE_ERRORS = [
  /(: "?|\] |\()read-only file system/i,
  // After "Error:" or an HTTP status, the words are a program's own. ssh adds "(publickey)".
  /(?<!error|exception|\b40[13])[:\]] "?(operation not permitted|permission denied(?! \(publickey))/i,
  /\(os error (1|13|30)\)/,
  /^(bwrap|sandbox-exec): /m,
];
const NETWORK_ERRORS = [
  /could not resolve (host|proxy)|failure in name resolution|network is unreachable/i,
  /\b(EAI_AGAIN|ENOTFOUND|(connect|listen) EPERM)\b/,
  /\bFailed to connect to \S+ port \d+/,
];
/** A line can succeed though one of its commands could not write, as `touch a; echo done` does. */
const FAILED_WRITE = /^[\w/.-]+: .*: Read-only file system$/m;
const READ_ONLY = "Read-only file system";
/** A login shell's own files meet the sandbox too, as Homebrew's does before every command. */
const FROM_START_UP = /^\S*\/(shellenv\.sh|\.?(bash_|z)?profile|\.bashrc|\.zshrc|\.zshenv)\b\S*:/;
/** The shell's code for a file that is not executable, which is no doing of the sandbox. */
const NOT_EXECUTABLE = 126;

/** The line of a command's output which shows that the sandbox stood in its way. */
export function readSandboxError(
  output: string,
  exitCode: number | undefined,
  { files, network }: Confinement,
): string | undefined {
  const hasFailed = exitCode !== undefined && exitCode !== 0 && exitCode !== NOT_EXECUTABLE;
  const signs: RegExp[] = [];
  if (files && hasFailed) signs.push(...FILE_ERRORS);
  // Most of a session is the output of commands that succeeded, and a plain search is much faster.
  if (files && output.includes(READ_ONLY)) signs.push(FAILED_WRITE);
  if (network && hasFailed) signs.push(...NETWORK_ERRORS);

  if (!signs.some((sign) => sign.test(output))) return undefined;
  const lines = output.split(/\r?\n/).filter((line) => !FROM_START_UP.test(line));
  const error = lines.find((line) => signs.some((sign) => sign.test(line)));
  return error === undefined ? undefined : brief(error);
}

/** The start of a reason. It ends with a whole word, since half a secret could not be masked. */
export function brief(reason: string): string {
  const start = excerpt(reason);
  return start === reason ? reason : start.replace(/\S*$/, "…");
}
