import { isRecord } from "../support/is-record.js";
import { shellWord } from "../support/shell-quoting.js";
import { asText, asWords, type Fields } from "./fields.js";
import { shellOf } from "./messages.js";
import type { SessionShell } from "./types.js";

/** What the model asked of a tool, in the names that hooks use. */
export interface ToolRequest {
  tool: string;
  input: Fields;
  workdir?: string;
  shell?: SessionShell;
  justification?: string;
}

export const SHELL_TOOL = "Bash";
export const PATCH_TOOL = "apply_patch";

/** Every generation of the tool that hooks know as Bash. */
const SHELL_TOOL_NAMES = new Set([
  "container.exec",
  "local_shell",
  "shell",
  "shell_command",
  "exec_command",
]);
/** The options that may stand between a shell's name and the line that it runs. */
const SHELL_OPTIONS = /^(-l |--login |-NoProfile |-NoLogo |-NonInteractive )*(-l?c|-Command)$/i;

/** The fields of a shell call that say what runs and where. */
export const SHELL_CALL_FIELDS: readonly string[] = ["cmd", "command", "workdir"];

/** The name that hooks get for the tool that the model knows by this name and namespace. */
export function hookToolName(name: string, namespace = ""): string {
  if (namespace.startsWith("mcp__")) {
    const server = namespace.replace(/__$/, "");
    return `${server}__${name.replace(/^_+/, "")}`.replaceAll("-", "_");
  }
  const fullName = namespace === "functions" ? name : namespace + name;
  if (SHELL_TOOL_NAMES.has(fullName)) return SHELL_TOOL;
  return fullName === "multi_agent_v1spawn_agent" ? "spawn_agent" : fullName;
}

/** Reads the arguments of a call. Returns undefined if they are not what the tool takes. */
export function toolRequest(tool: string, args: unknown): ToolRequest | undefined {
  if (tool === PATCH_TOOL) {
    const patch = isRecord(args) ? asText(args.input ?? args.patch) : asText(args);
    return patch === undefined ? undefined : { tool, input: { command: patch } };
  }
  if (tool === SHELL_TOOL) return isRecord(args) ? shellRequest(args) : undefined;
  if (typeof args === "string") return { tool, input: { input: args } };
  return isRecord(args) ? { tool, input: args } : undefined;
}

function shellRequest(args: Fields): ToolRequest | undefined {
  const command = args.cmd ?? args.command;
  const argv = asWords(command);
  let request: ToolRequest;
  if (typeof command === "string") {
    request = { tool: SHELL_TOOL, input: { command }, shell: shellOf(asText(args.shell)) };
  } else if (argv) {
    request = argvRequest(argv);
  } else {
    return undefined;
  }
  request.workdir = asText(args.workdir ?? args.working_directory);
  request.justification = asText(args.justification) || undefined;
  return request;
}

/** Reads a command that is a list of words, such as `["bash", "-lc", LINE]`. */
export function argvRequest(argv: string[]): ToolRequest {
  const [program, ...args] = argv;
  const last = args.at(-1) ?? "";
  if (args.length === 1 && /^apply_?patch$/.test(program ?? "")) {
    return { tool: PATCH_TOOL, input: { command: last } };
  }
  const shell = shellOf(program);
  if (shell && SHELL_OPTIONS.test(args.slice(0, -1).join(" "))) {
    return { tool: SHELL_TOOL, input: { command: last }, shell };
  }
  // The words ran with no shell. Quoted in this way, they are a Bash line on every platform.
  return { tool: SHELL_TOOL, input: { command: argv.map(shellWord).join(" ") }, shell: "bash" };
}
