// Compiled by docs.test.ts, and never run.
import * as hooks from "@codex-kit/hooks";
import type { JsonLineEvent } from "@codex-kit/protocol";
import { bashInput } from "@codex-kit/testing";

declare module "@codex-kit/hooks" {
  interface CustomTools {
    mcp__db__query: hooks.ToolShape<{ sql: string }, hooks.McpToolResponse>;
  }
}

// @ts-expect-error Stop has nothing to deny
hooks.stopHook({ unexpectedError: "block" }, () => {});
// @ts-expect-error a guard cannot be async
hooks.preToolUseHook({ async: true }, () => {});
// @ts-expect-error nor can one that fails closed
hooks.postToolUseHook({ async: true, unexpectedError: "block" }, () => {});
// @ts-expect-error only some events take a string
hooks.stopHook({}, () => "text");
// @ts-expect-error an answer belongs to its event
hooks.preToolUseHook({}, () => hooks.stopOutput());
// @ts-expect-error only stop events have a cap
hooks.preToolUseHook({ maxContinuations: 1 }, () => {});

hooks.preToolUseOutput({ permissionDecision: "ask", continue: false, suppressOutput: true });
hooks.userPromptSubmitHook({ unexpectedError: "continue", async: true }, async () => "context");

hooks.postToolUseHook({}, (input) => {
  // @ts-expect-error unknown until narrowed
  input.tool_input.command;
  if (hooks.isTool(input, "Bash"))
    (input.tool_input.command + input.tool_response) satisfies string;
  if (hooks.isTool(input, "mcp__db__query")) input.tool_input.sql satisfies string;
});

bashInput("ls") satisfies hooks.PreToolUseInput;
bashInput("ls", {
  hook_event_name: "PostToolUse",
  tool_response: "",
}) satisfies hooks.PostToolUseInput;

export function narrows(event: JsonLineEvent) {
  if (event.type === "turn.failed") event.error.message satisfies string;
  if (event.type === "item.updated" && event.item.type === "todo_list")
    event.item.items[0].completed satisfies boolean;
}
