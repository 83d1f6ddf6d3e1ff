import * as wire from "@codex-kit/protocol/internal";
import { cappedBuilder } from "./continuations.js";
import { type HookBuilder, hookBuilder } from "./hook.js";

/**
 * Runs before a tool call. It can deny the call, rewrite its input or add context.
 *
 * @example
 * export default preToolUseHook({ matcher: "apply_patch", unexpectedError: "block" }, () =>
 *   preToolUseOutput({ permissionDecision: "deny", permissionDecisionReason: "This checkout is frozen." }),
 * );
 */
export const preToolUseHook: HookBuilder<"PreToolUse"> = /*@__PURE__*/ hookBuilder(wire.PreToolUse);
/** Runs when Codex would ask the user for approval. It can allow, deny or leave the question to the user. */
export const permissionRequestHook: HookBuilder<"PermissionRequest"> = /*@__PURE__*/ hookBuilder(
  wire.PermissionRequest,
);
/** Runs after a tool call. A block shows the model the reason in place of the tool's output. */
export const postToolUseHook: HookBuilder<"PostToolUse"> = /*@__PURE__*/ hookBuilder(
  wire.PostToolUse,
);
/** Runs before a prompt is sent. It can block the prompt or add context. */
export const userPromptSubmitHook: HookBuilder<"UserPromptSubmit"> = /*@__PURE__*/ hookBuilder(
  wire.UserPromptSubmit,
);
/** Runs when a session starts, resumes, forks, or is cleared or compacted. It can add context. */
export const sessionStartHook: HookBuilder<"SessionStart"> = /*@__PURE__*/ hookBuilder(
  wire.SessionStart,
);
/** Runs when a session ends, for at most 3 seconds. It only observes. */
export const sessionEndHook: HookBuilder<"SessionEnd"> = /*@__PURE__*/ hookBuilder(wire.SessionEnd);
/** Runs when the model ends its turn. A block makes it go on, with the reason as its prompt. */
export const stopHook: HookBuilder<"Stop"> = /*@__PURE__*/ cappedBuilder(wire.Stop);
/** Runs when a subagent starts. It can add context. */
export const subagentStartHook: HookBuilder<"SubagentStart"> = /*@__PURE__*/ hookBuilder(
  wire.SubagentStart,
);
/** Runs when a subagent ends its turn. A block makes it go on. */
export const subagentStopHook: HookBuilder<"SubagentStop"> = /*@__PURE__*/ cappedBuilder(
  wire.SubagentStop,
);
/** Runs before the history is compacted. */
export const preCompactHook: HookBuilder<"PreCompact"> = /*@__PURE__*/ hookBuilder(wire.PreCompact);
/** Runs after the history is compacted. */
export const postCompactHook: HookBuilder<"PostCompact"> = /*@__PURE__*/ hookBuilder(
  wire.PostCompact,
);
/** Runs when a turn is interrupted, for at most 3 seconds. Not on Codex 0.145.0. */
export const interruptHook: HookBuilder<"Interrupt"> = /*@__PURE__*/ hookBuilder(wire.Interrupt);
/** Runs before each request to the model. It only observes. Not on Codex 0.145.0. */
export const preModelRequestHook: HookBuilder<"PreModelRequest"> = /*@__PURE__*/ hookBuilder(
  wire.PreModelRequest,
);
/** Runs after each request to the model. It only observes. Not on Codex 0.145.0. */
export const postModelRequestHook: HookBuilder<"PostModelRequest"> = /*@__PURE__*/ hookBuilder(
  wire.PostModelRequest,
);
