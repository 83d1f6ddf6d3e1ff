import { OLDEST_RESIDENT_CODEX } from "@codex-kit/hooks/internal";
import { meetsMinimumVersion } from "@codex-kit/protocol";
import { type Diagnostic, diagnostic } from "../../../diagnostics/diagnostic.js";
import { isResidentHandler } from "../../../resident/server-name.js";
import { shortPath } from "../../../text/phrases.js";
import { type HookFile, readHookFile } from "../hook-files.js";

/** How a Codex with no `mcp_tool` handlers names a file that it drops for having one. */
const DROPPED_FOR_MCP_TOOL = /hooks config (.+): unknown variant `mcp_tool`/;

/** Reports a file with resident hooks, if this version of Codex is too old for them. */
export function checkResidentVersion(
  { path, entries }: HookFile,
  version: string | undefined,
  cwd: string,
): Diagnostic | undefined {
  if (version === undefined || meetsMinimumVersion(version, OLDEST_RESIDENT_CODEX)) {
    return undefined;
  }
  if (!entries.some(({ handler }) => isResidentHandler(handler))) return undefined;
  return diagnostic("codex-too-old", shortPath(path, cwd), { version });
}

/** The same, for a file that is known only from Codex's warning about it, as a plugin's is. */
export function checkDroppedForVersion(
  warning: string,
  version: string,
  cwd: string,
): Diagnostic | undefined {
  const path = DROPPED_FOR_MCP_TOOL.exec(warning)?.[1];
  return path === undefined
    ? undefined
    : checkResidentVersion(readHookFile(path, cwd), version, cwd);
}
