import Type, { type TLiteral, type TObject, type TProperties, type TSchema } from "typebox";
import type { HookEventName } from "../hooks/events.js";
import { COMPACT_TRIGGERS, SESSION_END_REASONS, SESSION_SOURCES } from "../hooks/matcher-values.js";
import { nullable, optionalFlag, optionalText, text, tokenUsageSchema } from "./parts.js";

const session = { session_id: text, transcript_path: nullable(text), cwd: text };
const turn = { model: text, turn_id: text };
const mode = {
  permission_mode: Type.Enum(["default", "acceptEdits", "plan", "dontAsk", "bypassPermissions"]),
};
const maybeAgent = { agent_id: optionalText, agent_type: optionalText };
const agent = { agent_id: text, agent_type: text };
const tool = { ...turn, ...mode, ...maybeAgent, tool_name: text, tool_input: Type.Unknown() };
const toolUse = {
  ...tool,
  tool_use_id: text,
  parent_tool_use_id: optionalText,
  workspace_cwd: optionalText,
  tool_target_is_remote: optionalFlag,
};
const stop = {
  ...turn,
  ...mode,
  stop_hook_active: Type.Boolean(),
  last_assistant_message: nullable(text),
};
const compact = { ...turn, ...maybeAgent, trigger: Type.Enum([...COMPACT_TRIGGERS]) };
const modelRequest = {
  ...turn,
  ...maybeAgent,
  kind: Type.Enum(["sampling", "foreground_compaction"]),
  request_id: text,
  attempt_number: Type.Integer(),
  thread_id: text,
};

function input<Name extends HookEventName, Own extends TProperties>(
  name: Name,
  own: Own,
): TObject<typeof session & { hook_event_name: TLiteral<Name> } & Own> {
  return Type.Object({ ...session, hook_event_name: Type.Literal(name), ...own });
}

/** What each event's hook gets on stdin. Open, since a newer Codex may add fields. */
export const hookInputSchemas = {
  PreToolUse: input("PreToolUse", { ...toolUse, review_only: optionalFlag }),
  PermissionRequest: input("PermissionRequest", tool),
  PostToolUse: input("PostToolUse", { ...toolUse, tool_response: Type.Unknown() }),
  UserPromptSubmit: input("UserPromptSubmit", { ...turn, ...mode, ...maybeAgent, prompt: text }),
  SessionStart: input("SessionStart", {
    model: text,
    ...mode,
    source: Type.Enum([...SESSION_SOURCES]),
  }),
  SessionEnd: input("SessionEnd", { reason: Type.Enum([...SESSION_END_REASONS]) }),
  Stop: input("Stop", stop),
  SubagentStart: input("SubagentStart", { ...turn, ...mode, ...agent }),
  SubagentStop: input("SubagentStop", { ...stop, ...agent, agent_transcript_path: nullable(text) }),
  PreCompact: input("PreCompact", compact),
  PostCompact: input("PostCompact", compact),
  Interrupt: input("Interrupt", { ...turn, ...mode }),
  PreModelRequest: input("PreModelRequest", modelRequest),
  PostModelRequest: input("PostModelRequest", {
    ...modelRequest,
    status: Type.Enum(["completed", "failed", "cancelled"]),
    error: nullable(text),
    token_usage: nullable(tokenUsageSchema),
    response_id: nullable(text),
  }),
} satisfies Record<HookEventName, TSchema>;
