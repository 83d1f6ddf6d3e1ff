import type { Decision } from "../../decision/decision.js";
import { encodeDecision } from "../../decision/encode.js";
import { logDecision } from "../../decision-log/write.js";
import { EXIT_CODES } from "../../define/block-error.js";
import { eventNamed } from "../event-named.js";
import type { HookRequest } from "./request.js";

/** The result of `tools/call`. Codex reads its text as it would read a command's stdout. */
export interface ToolResult {
  content: { type: "text"; text: string }[];
  isError?: true;
}

/** Codex would ignore a deny in a second block or in `structuredContent`, so there is one block. */
export function resultFor({ settings }: HookRequest, decision: Decision): ToolResult {
  const event = eventNamed(settings.hookEventName);
  const { stdout, stderr, exitCode } = encodeDecision(event, decision, { losesExitCode: true });
  const hasFailed = exitCode !== EXIT_CODES.SUCCESS;
  // Codex drops a whole message that holds half an emoji.
  const text = (hasFailed ? stderr : stdout).toWellFormed();
  const content: ToolResult["content"] = [{ type: "text", text }];
  return hasFailed ? { content, isError: true } : { content };
}

export function recordCall({ settings, input, receivedAt }: HookRequest, decision: Decision): void {
  const { name, hookEventName: event } = settings;
  logDecision({ name, event, input, decision, durationMs: Date.now() - receivedAt });
}
