// What hooks.json says of a guard's three entries. Codex's trust covers this text, so any change to
// it would switch every installed guard off until its user trusts it again.
import { GUARD_TIMEOUT } from "@codex-kit/hooks/internal";

export type GuardMode = "enforce" | "observe";

/** Commands, patches and MCP tools. */
export const GUARDED_TOOLS = "^(Bash|apply_patch|mcp__.+)$";

/**
 * With this tool the model can send text to its own thread, where hooks get it as a prompt of the
 * user's. The first entry sees it only to stop a forged reply, and asks no rule about it.
 */
export const MESSAGE_TOOL = "multi_agent_v1send_input";

export const FIRST_ENTRY_TOOLS: string = `^(Bash|apply_patch|mcp__.+|${MESSAGE_TOOL})$`;

/** The names under which `/hooks` lists the entries. */
export const ENTRY_TITLES = {
  call: "Guard: checking the call",
  output: "Guard: checking the output",
  reply: "Guard: reading your reply",
};

/** An observing guard has the entries of an enforcing one, so it must answer even when it breaks. */
export function toolEntryConfig(title: string, matcher: string, mode: GuardMode) {
  const config = { matcher, statusMessage: title, timeout: GUARD_TIMEOUT };
  if (mode === "observe") return { ...config, unexpectedError: "continue" } as const;
  return { ...config, unexpectedError: "block" } as const;
}
