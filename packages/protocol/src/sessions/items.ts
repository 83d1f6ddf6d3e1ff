import { asFields, asNumber, asText, asWords, type Fields } from "./fields.js";
import { brief } from "./refusals.js";
import { argvRequest, hookToolName, PATCH_TOOL, type ToolRequest } from "./tool-requests.js";

/** Codex's own record of a call that it carried out. */
export interface FinishedItem {
  id: string;
  exitCode?: number;
  output?: string;
  /** Why the call was not approved, if it was not. */
  refusal?: string;
  /** For a patch, the absolute paths of its files. */
  paths?: string[];
  /** Works out what was asked. Only a call from a script needs this, as nothing else records it. */
  request(): ToolRequest | undefined;
}

/**
 * Reads the `item` of a paginated `item_completed` event, or the legacy event that says the same.
 * Returns undefined if it is not about a call.
 */
export function finishedItem(item: Fields): FinishedItem | undefined {
  const id = asText(item.call_id ?? item.id);
  // The user can run a command too, with "!", and no hook sees that.
  if (id === undefined || item.source === "user_shell") return undefined;

  switch (item.type) {
    case "CommandExecution":
    case "exec_command_end":
      return {
        id,
        // A command that was declined never started, and its code is a placeholder.
        exitCode: item.status === "declined" ? undefined : asNumber(item.exit_code),
        output: asText(item.aggregated_output),
        refusal: refusalIn(item),
        request: () => commandRequest(item),
      };
    case "FileChange":
    case "patch_apply_end": {
      const changes = asFields(item.changes);
      return {
        id,
        // A patch starts no process, but Codex tells the model this code when one fails.
        exitCode: item.status === "failed" ? 1 : undefined,
        refusal: refusalIn(item),
        paths: Object.keys(changes),
        request: () => patchRequest(changes),
      };
    }
    case "McpToolCall":
      return {
        id,
        refusal: mcpRefusal(asFields(item.error).message, item.duration),
        request: () => mcpRequest(item),
      };
    case "mcp_tool_call_end":
      return {
        id,
        refusal: mcpRefusal(asFields(item.result).Err, item.duration),
        request: () => mcpRequest(asFields(item.invocation)),
      };
    default:
      return undefined;
  }
}

function refusalIn({ status, stderr, aggregated_output: output }: Fields): string | undefined {
  if (status !== "declined") return undefined;
  return brief(asText(stderr) || asText(output) || "It was not approved.");
}

/** A hook can refuse in any words, but only a call that was never sent fails in no time at all. */
function mcpRefusal(error: unknown, duration: unknown): string | undefined {
  const { secs, nanos } = asFields(duration);
  return typeof error === "string" && secs === 0 && nanos === 0 ? brief(error) : undefined;
}

function commandRequest(item: Fields): ToolRequest | undefined {
  const argv = asWords(item.command);
  if (!argv) return undefined;
  return { ...argvRequest(argv), workdir: asText(item.cwd) };
}

function mcpRequest({ server, tool, arguments: args }: Fields): ToolRequest | undefined {
  if (typeof server !== "string" || typeof tool !== "string") return undefined;
  return { tool: hookToolName(tool, `mcp__${server}`), input: asFields(args) };
}

/** An item holds a patch's changes and not its text, so this writes a patch that makes them. */
function patchRequest(changes: Fields): ToolRequest {
  const hunks = Object.entries(changes).flatMap(([path, change]) => hunk(path, asFields(change)));
  const command = ["*** Begin Patch", ...hunks, "*** End Patch"].join("\n");
  return { tool: PATCH_TOOL, input: { command } };
}

function hunk(path: string, change: Fields): string[] {
  if (change.type === "delete") return [`*** Delete File: ${path}`];
  if (change.type === "add") {
    return [`*** Add File: ${path}`, ...linesOf(change.content).map((line) => `+${line}`)];
  }

  const header = [`*** Update File: ${path}`];
  if (typeof change.move_path === "string") header.push(`*** Move to: ${change.move_path}`);
  // A patch differs from a unified diff in having no line numbers and no remarks.
  const diff = linesOf(change.unified_diff).filter((line) => /^[ +@-]/.test(line));
  return [...header, ...diff.map((line) => (line.startsWith("@@") ? "@@" : line))];
}

function linesOf(value: unknown): string[] {
  const text = asText(value);
  return text ? text.replace(/\n$/, "").split("\n") : [];
}
