import { type EventOutput, type OutputBuilder, outputBuilder } from "./output.js";
import type * as options from "./output-options.js";

/** The builder of PreToolUse answers. */
export interface PreToolUseOutputBuilder {
  (
    given?: options.PreToolUseOptions & { permissionDecision?: "allow" | "deny" },
  ): EventOutput<"PreToolUse">;
  /** @deprecated Codex cannot `ask`, so it gets a deny that says why. */
  (given: options.PreToolUseOptions & { permissionDecision: "ask" }): EventOutput<"PreToolUse">;
  (given?: options.PreToolUseOptions): EventOutput<"PreToolUse">;
}

/** Builds the answer of a PreToolUse hook. */
export const preToolUseOutput: PreToolUseOutputBuilder = /*@__PURE__*/ outputBuilder("PreToolUse");
/** Builds the answer of a PermissionRequest hook. */
export const permissionRequestOutput: OutputBuilder<
  "PermissionRequest",
  options.PermissionRequestOptions
> = /*@__PURE__*/ outputBuilder("PermissionRequest");
/** Builds the answer of a PostToolUse hook. */
export const postToolUseOutput: OutputBuilder<"PostToolUse", options.PostToolUseOptions> =
  /*@__PURE__*/ outputBuilder("PostToolUse");
/** Builds the answer of a UserPromptSubmit hook. */
export const userPromptSubmitOutput: OutputBuilder<
  "UserPromptSubmit",
  options.UserPromptSubmitOptions
> = /*@__PURE__*/ outputBuilder("UserPromptSubmit");
/** Builds the answer of a SessionStart hook. */
export const sessionStartOutput: OutputBuilder<"SessionStart", options.SessionStartOptions> =
  /*@__PURE__*/ outputBuilder("SessionStart");
/** Builds the answer of a SessionEnd hook. */
export const sessionEndOutput: OutputBuilder<"SessionEnd", options.SessionEndOptions> =
  /*@__PURE__*/ outputBuilder("SessionEnd");
/** Builds the answer of a Stop hook. */
export const stopOutput: OutputBuilder<"Stop", options.StopOptions> =
  /*@__PURE__*/ outputBuilder("Stop");
/** Builds the answer of a SubagentStart hook. */
export const subagentStartOutput: OutputBuilder<"SubagentStart", options.SubagentStartOptions> =
  /*@__PURE__*/ outputBuilder("SubagentStart");
/** Builds the answer of a SubagentStop hook. */
export const subagentStopOutput: OutputBuilder<"SubagentStop", options.SubagentStopOptions> =
  /*@__PURE__*/ outputBuilder("SubagentStop");
/** Builds the answer of a PreCompact hook. */
export const preCompactOutput: OutputBuilder<"PreCompact", options.PreCompactOptions> =
  /*@__PURE__*/ outputBuilder("PreCompact");
/** Builds the answer of a PostCompact hook. */
export const postCompactOutput: OutputBuilder<"PostCompact", options.PostCompactOptions> =
  /*@__PURE__*/ outputBuilder("PostCompact");
/** Builds the answer of an Interrupt hook. */
export const interruptOutput: OutputBuilder<"Interrupt", options.InterruptOptions> =
  /*@__PURE__*/ outputBuilder("Interrupt");
/** Builds the answer of a PreModelRequest hook. */
export const preModelRequestOutput: OutputBuilder<
  "PreModelRequest",
  options.PreModelRequestOptions
> = /*@__PURE__*/ outputBuilder("PreModelRequest");
/** Builds the answer of a PostModelRequest hook. */
export const postModelRequestOutput: OutputBuilder<
  "PostModelRequest",
  options.PostModelRequestOptions
> = /*@__PURE__*/ outputBuilder("PostModelRequest");

/** Builds a PreToolUse deny in the older `decision: "block"` form. */
export function preToolUseLegacyBlockOutput(
  given: options.PreToolUseLegacyBlockOptions,
): EventOutput<"PreToolUse"> {
  return preToolUseOutput({ ...given, decision: "block" });
}
