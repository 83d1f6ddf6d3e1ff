import type { HookInput } from "@codex-kit/protocol";
import type { EventOutput } from "./output.js";

/** What a PreToolUse hook gets. */
export type PreToolUseInput = HookInput<"PreToolUse">;
/** What a PreToolUse hook answers. */
export type PreToolUseOutput = EventOutput<"PreToolUse">;
/** What a PermissionRequest hook gets. */
export type PermissionRequestInput = HookInput<"PermissionRequest">;
/** What a PermissionRequest hook answers. */
export type PermissionRequestOutput = EventOutput<"PermissionRequest">;
/** What a PostToolUse hook gets. */
export type PostToolUseInput = HookInput<"PostToolUse">;
/** What a PostToolUse hook answers. */
export type PostToolUseOutput = EventOutput<"PostToolUse">;
/** What a UserPromptSubmit hook gets. */
export type UserPromptSubmitInput = HookInput<"UserPromptSubmit">;
/** What a UserPromptSubmit hook answers. */
export type UserPromptSubmitOutput = EventOutput<"UserPromptSubmit">;
/** What a SessionStart hook gets. */
export type SessionStartInput = HookInput<"SessionStart">;
/** What a SessionStart hook answers. */
export type SessionStartOutput = EventOutput<"SessionStart">;
/** What a SessionEnd hook gets. */
export type SessionEndInput = HookInput<"SessionEnd">;
/** What a SessionEnd hook answers. */
export type SessionEndOutput = EventOutput<"SessionEnd">;
/** What a Stop hook gets. */
export type StopInput = HookInput<"Stop">;
/** What a Stop hook answers. */
export type StopOutput = EventOutput<"Stop">;
/** What a SubagentStart hook gets. */
export type SubagentStartInput = HookInput<"SubagentStart">;
/** What a SubagentStart hook answers. */
export type SubagentStartOutput = EventOutput<"SubagentStart">;
/** What a SubagentStop hook gets. */
export type SubagentStopInput = HookInput<"SubagentStop">;
/** What a SubagentStop hook answers. */
export type SubagentStopOutput = EventOutput<"SubagentStop">;
/** What a PreCompact hook gets. */
export type PreCompactInput = HookInput<"PreCompact">;
/** What a PreCompact hook answers. */
export type PreCompactOutput = EventOutput<"PreCompact">;
/** What a PostCompact hook gets. */
export type PostCompactInput = HookInput<"PostCompact">;
/** What a PostCompact hook answers. */
export type PostCompactOutput = EventOutput<"PostCompact">;
/** What an Interrupt hook gets. */
export type InterruptInput = HookInput<"Interrupt">;
/** What an Interrupt hook answers. */
export type InterruptOutput = EventOutput<"Interrupt">;
/** What a PreModelRequest hook gets. */
export type PreModelRequestInput = HookInput<"PreModelRequest">;
/** What a PreModelRequest hook answers. */
export type PreModelRequestOutput = EventOutput<"PreModelRequest">;
/** What a PostModelRequest hook gets. */
export type PostModelRequestInput = HookInput<"PostModelRequest">;
/** What a PostModelRequest hook answers. */
export type PostModelRequestOutput = EventOutput<"PostModelRequest">;

/** How Codex asks for approval in this session. */
export type PermissionMode = PreToolUseInput["permission_mode"];
/** Why a session started. */
export type SessionStartSource = SessionStartInput["source"];
/** Who asked for a compaction. */
export type PreCompactTrigger = PreCompactInput["trigger"];
