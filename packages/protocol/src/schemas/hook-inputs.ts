import Type, {
  type TLiteral,
  type TNull,
  type TObject,
  type TProperties,
  type TSchema,
  type TString,
  type TUnion,
} from "typebox";
import type { HookEventName } from "../hooks/events.js";
import { COMPACT_TRIGGERS, SESSION_END_REASONS, SESSION_SOURCES } from "../hooks/matcher-values.js";
import { nullable, optionalFlag, optionalText, text, tokenUsageSchema } from "./parts.js";

// Each required field has an example, from which `sampleHookInput` makes its inputs. A field with a
// fixed list of values needs none, since the first value serves.

function textLike(example: string): TString {
  return Type.String({ examples: [example] });
}

function nullableTextLike(example: string | null): TUnion<[TString, TNull]> {
  return nullable(text, { examples: [example] });
}

/** A sample gets a new UUID in place of each of these, so fields that share one stay equal. */
const sessionId = textLike("00000000-0000-4000-8000-000000000001");
const turnId = textLike("00000000-0000-4000-8000-000000000002");
const agentId = textLike("00000000-0000-4000-8000-000000000003");
const requestId = textLike("00000000-0000-4000-8000-000000000004");

const model = textLike("gpt-5.5");
const session = {
  session_id: sessionId,
  transcript_path: nullableTextLike(null),
  cwd: textLike("/project"),
};
const turn = { model, turn_id: turnId };
const mode = {
  permission_mode: Type.Enum(["default", "acceptEdits", "plan", "dontAsk", "bypassPermissions"]),
};
const maybeAgent = { agent_id: optionalText, agent_type: optionalText };
const agent = { agent_id: agentId, agent_type: textLike("default") };
const tool = {
  ...turn,
  ...mode,
  ...maybeAgent,
  tool_name: textLike("Bash"),
  tool_input: Type.Unknown({ examples: [{ command: "echo hello" }] }),
};
const toolUse = {
  ...tool,
  tool_use_id: textLike("call_1"),
  parent_tool_use_id: optionalText,
  workspace_cwd: optionalText,
  tool_target_is_remote: optionalFlag,
};
const stop = {
  ...turn,
  ...mode,
  stop_hook_active: Type.Boolean({ examples: [false] }),
  last_assistant_message: nullableTextLike("Done."),
};
const compact = {
  ...turn,
  ...maybeAgent,
  trigger: Type.Enum([...COMPACT_TRIGGERS], { examples: ["auto"] }),
};
const modelRequest = {
  ...turn,
  ...maybeAgent,
  kind: Type.Enum(["sampling", "foreground_compaction"]),
  request_id: requestId,
  attempt_number: Type.Integer({ examples: [1] }),
  thread_id: sessionId,
};
const tokenUsage = nullable(tokenUsageSchema, {
  examples: [{ input_tokens: 100, cached_input_tokens: 80, output_tokens: 10, total_tokens: 110 }],
});

function input<Name extends HookEventName, Own extends TProperties>(
  name: Name,
  own: Own,
): TObject<typeof session & { hook_event_name: TLiteral<Name> } & Own> {
  return Type.Object({ ...session, hook_event_name: Type.Literal(name), ...own });
}

/** What each event's hook gets on stdin. Other fields pass too, since a newer Codex may add some. */
export const hookInputSchemas = {
  PreToolUse: input("PreToolUse", { ...toolUse, review_only: optionalFlag }),
  PermissionRequest: input("PermissionRequest", tool),
  PostToolUse: input("PostToolUse", {
    ...toolUse,
    tool_response: Type.Unknown({ examples: ["hello\n"] }),
  }),
  UserPromptSubmit: input("UserPromptSubmit", {
    ...turn,
    ...mode,
    ...maybeAgent,
    prompt: textLike("Fix the failing test."),
  }),
  SessionStart: input("SessionStart", {
    model,
    ...mode,
    source: Type.Enum([...SESSION_SOURCES], { examples: ["startup"] }),
  }),
  SessionEnd: input("SessionEnd", {
    reason: Type.Enum([...SESSION_END_REASONS], { examples: ["other"] }),
  }),
  Stop: input("Stop", stop),
  SubagentStart: input("SubagentStart", { ...turn, ...mode, ...agent }),
  SubagentStop: input("SubagentStop", {
    ...stop,
    ...agent,
    agent_transcript_path: nullableTextLike(null),
  }),
  PreCompact: input("PreCompact", compact),
  PostCompact: input("PostCompact", compact),
  Interrupt: input("Interrupt", { ...turn, ...mode }),
  PreModelRequest: input("PreModelRequest", modelRequest),
  PostModelRequest: input("PostModelRequest", {
    ...modelRequest,
    status: Type.Enum(["completed", "failed", "cancelled"]),
    error: nullableTextLike(null),
    token_usage: tokenUsage,
    response_id: nullableTextLike("resp_1"),
  }),
} satisfies Record<HookEventName, TSchema>;
