import type { HookEventName, HookEventWith, HookInput } from "@codex-kit/protocol";
import { sampleHookInput } from "@codex-kit/protocol/internal";

/** The events that are about a tool call. */
export type ToolEventName = HookEventWith<{ matcherField: "tool_name" }>;

/** Fields to set on a tool event's input. `hook_event_name` picks the event; the default is PreToolUse. */
export type ToolInputOverrides<Event extends ToolEventName> = { hook_event_name?: Event } & Partial<
  Omit<HookInput<NoInfer<Event>>, "hook_event_name">
>;

const PATCH_APPLIED =
  "Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess. Updated the following files:\n";

/**
 * An input with the fields that Codex sends for this event. Each input has a new session id and
 * turn id, and its `cwd` is this process's folder.
 *
 * @example
 * hookInput("UserPromptSubmit", { prompt: "Deploy to production." });
 */
export function hookInput<Event extends HookEventName>(
  event: Event,
  overrides: Partial<HookInput<NoInfer<Event>>> = {},
): HookInput<Event> {
  return sampleHookInput(event, overrides);
}

/**
 * The input for a shell command. Nothing runs it.
 *
 * @example
 * bashInput("git push --force");
 * bashInput("npm test", { hook_event_name: "PostToolUse", tool_response: "1 failed" });
 */
export function bashInput<Event extends ToolEventName = "PreToolUse">(
  command: string,
  overrides: ToolInputOverrides<Event> = {},
): HookInput<Event> {
  const input = toolInput("Bash", { command }, overrides);
  return withResponse(input, "", overrides);
}

/** The input for a patch, from `*** Begin Patch` to `*** End Patch`. */
export function patchInput<Event extends ToolEventName = "PreToolUse">(
  patch: string,
  overrides: ToolInputOverrides<Event> = {},
): HookInput<Event> {
  const input = toolInput("apply_patch", { command: patch }, overrides);
  return withResponse(input, PATCH_APPLIED, overrides);
}

/**
 * The input for a call of any tool.
 *
 * @example
 * toolInput("mcp__db__query", { sql: "DROP TABLE users" });
 */
export function toolInput<Event extends ToolEventName = "PreToolUse">(
  name: string,
  input: unknown,
  overrides: ToolInputOverrides<Event> = {},
): HookInput<Event> {
  const event = (overrides.hook_event_name ?? "PreToolUse") as Event;
  const fields = { tool_name: name, tool_input: input, ...overrides };
  return hookInput(event, fields as Partial<HookInput<Event>>);
}

/** Gives the tool's usual response to an event that carries one, unless the caller set another. */
function withResponse<Input extends object>(
  input: Input,
  response: string,
  overrides: object,
): Input {
  if (!("tool_response" in input) || "tool_response" in overrides) return input;
  return { ...input, tool_response: response };
}
