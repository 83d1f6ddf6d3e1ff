import { randomUUID } from "node:crypto";
import {
  HOOK_EVENT_NAMES,
  type HookEventName,
  type HookEventWith,
  type HookInput,
} from "@codex-kit/protocol";

/** The events that are about a tool call. */
export type ToolEventName = HookEventWith<{ matcherField: "tool_name" }>;

/** Fields to set on a tool event's input. `hook_event_name` picks the event; the default is PreToolUse. */
export type ToolInputOverrides<Event extends ToolEventName> = { hook_event_name?: Event } & Partial<
  Omit<HookInput<NoInfer<Event>>, "hook_event_name">
>;

type OwnFields = {
  [Event in HookEventName]: Omit<
    HookInput<Event>,
    "session_id" | "transcript_path" | "cwd" | "hook_event_name"
  >;
};

function ownFields(sessionId: string): OwnFields {
  const session = { model: "gpt-5.5", permission_mode: "default" } as const;
  const turn = { model: session.model, turn_id: randomUUID() };
  const inTurn = { ...session, ...turn };
  const tool = { ...inTurn, tool_name: "Bash", tool_input: { command: "echo hello" } };
  const agent = { agent_id: randomUUID(), agent_type: "default" };
  const stop = { ...inTurn, stop_hook_active: false, last_assistant_message: "Done." };
  const request = {
    ...turn,
    kind: "sampling",
    request_id: randomUUID(),
    attempt_number: 1,
    thread_id: sessionId,
  } as const;
  const token_usage = {
    input_tokens: 100,
    cached_input_tokens: 80,
    output_tokens: 10,
    total_tokens: 110,
  };
  return {
    PreToolUse: { ...tool, tool_use_id: "call_1" },
    PermissionRequest: tool,
    PostToolUse: { ...tool, tool_use_id: "call_1", tool_response: "hello\n" },
    UserPromptSubmit: { ...inTurn, prompt: "Fix the failing test." },
    SessionStart: { ...session, source: "startup" },
    SessionEnd: { reason: "other" },
    Stop: stop,
    SubagentStart: { ...inTurn, ...agent },
    SubagentStop: { ...stop, ...agent, agent_transcript_path: null },
    PreCompact: { ...turn, trigger: "auto" },
    PostCompact: { ...turn, trigger: "auto" },
    Interrupt: inTurn,
    PreModelRequest: request,
    PostModelRequest: {
      ...request,
      status: "completed",
      error: null,
      token_usage,
      response_id: "resp_1",
    },
  };
}

/**
 * An input with the fields that Codex sends for this event. Each has a new session and turn id, and `cwd` is this
 * process's.
 *
 * @example
 * hookInput("UserPromptSubmit", { prompt: "Deploy to production." });
 */
export function hookInput<Event extends HookEventName>(
  event: Event,
  overrides: Partial<HookInput<NoInfer<Event>>> = {},
): HookInput<Event> {
  const session_id = randomUUID();
  const own = ownFields(session_id)[event];
  if (!own) throw new TypeError(`"${event}" is not one of ${HOOK_EVENT_NAMES.join(", ")}.`);
  const common = { session_id, transcript_path: null, cwd: process.cwd(), hook_event_name: event };
  return { ...common, ...own, ...overrides } as unknown as HookInput<Event>;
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
  return toolInput("Bash", { command }, { ...responseFor(overrides, ""), ...overrides });
}

/** The input for a patch, from `*** Begin Patch` to `*** End Patch`. */
export function patchInput<Event extends ToolEventName = "PreToolUse">(
  patch: string,
  overrides: ToolInputOverrides<Event> = {},
): HookInput<Event> {
  const applied =
    "Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess. Updated the following files:\n";
  return toolInput(
    "apply_patch",
    { command: patch },
    { ...responseFor(overrides, applied), ...overrides },
  );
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
  return hookInput(event, { tool_name: name, tool_input: input, ...overrides } as Partial<
    HookInput<Event>
  >);
}

function responseFor(
  { hook_event_name }: { hook_event_name?: string },
  tool_response: string,
): object {
  return hook_event_name === "PostToolUse" ? { tool_response } : {};
}
