import type { HookEventName } from "@codex-kit/protocol";
import { sampleHookInput } from "@codex-kit/protocol/internal";

/** What each tool answers when it succeeds and has nothing to show. */
const RESPONSES = {
  Bash: "",
  apply_patch:
    "Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess. Updated the following files:\n",
};

/** The input of a tool event for a shell command or a patch. Nothing runs or applies it. */
export function sampleToolCall(
  event: HookEventName,
  tool: keyof typeof RESPONSES,
  command: string,
  cwd: string,
): object {
  const input = { ...sampleHookInput(event, { cwd }), tool_name: tool, tool_input: { command } };
  if ("tool_response" in input) return { ...input, tool_response: RESPONSES[tool] };
  return input;
}
