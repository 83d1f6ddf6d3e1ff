import { resolveFolder } from "./paths.js";
import { SHELL_TOOL, type ToolRequest } from "./tool-requests.js";
import type { CallSetting } from "./turns.js";
import type { SessionCall } from "./types.js";

/** Makes the call that a request comes to in its turn. Its result is added when that is read. */
export function newCall(id: string, request: ToolRequest, setting: CallSetting): SessionCall {
  const { tool, input, justification } = request;
  const call: SessionCall = { id, turnId: setting.turn.id, tool, input };
  const cwd = resolveFolder(setting.cwd, request.workdir);
  if (cwd !== undefined) call.cwd = cwd;
  if (setting.time !== undefined) call.time = setting.time;
  if (tool === SHELL_TOOL) call.shell = request.shell ?? setting.shell;
  if (justification !== undefined) call.justification = justification;
  return call;
}

/** Marks a call that was not approved, and so never started. */
export function refuse(call: SessionCall, reason: string): void {
  call.refusal = reason;
  call.rejection = reason;
}

/** False for a call that a hook denied, or that Codex turned down. */
export function hasStarted({ denial, rejection }: SessionCall): boolean {
  return denial === undefined && rejection === undefined;
}
