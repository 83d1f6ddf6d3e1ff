import type { Opaque } from "@codex-kit/analysis";
import { isReadOnly, touchedFiles } from "@codex-kit/analysis";
import { opaque } from "@codex-kit/analysis/internal";
import { withShell } from "@codex-kit/protocol/internal";
import type { SessionCall } from "@codex-kit/protocol/sessions";

/** What a turn changed. */
export interface TurnChanges {
  /** The absolute paths of the files that its patches and commands wrote, moved or deleted. */
  files: string[];
  /** The reasons why it may have changed other files too. */
  opaque: Opaque[];
}

/** Codex's own tools that change no file. */
const HARMLESS_TOOLS = [
  "update_plan",
  "view_image",
  "request_user_input",
  "list_mcp_resources",
  "list_mcp_resource_templates",
  "read_mcp_resource",
];

/** What a call changed, given that Codex carried it out. */
export function changesOfCall(call: SessionCall, turnFolder: string): TurnChanges {
  const { tool, cwd = turnFolder, shell = "bash" } = call;
  const input = withShell({ tool_name: tool, tool_input: call.input, cwd }, shell);

  if (HARMLESS_TOOLS.includes(tool) || isReadOnly(input)) return { files: [], opaque: [] };

  // Only the paths are kept. Whether a file was added or updated would be judged by the disk, which
  // the call has already changed.
  const touched = touchedFiles(input);
  const files = touched.files.map(({ path }) => path);
  if (tool === "apply_patch") return { files, opaque: touched.opaque };

  const text = tool === "Bash" ? String(call.input.command) : tool;
  return { files, opaque: [opaque(text, "it is not known to be read-only")] };
}
