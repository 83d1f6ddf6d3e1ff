/** The options that most events take. */
export interface UniversalOptions {
  /** `false` stops the turn. Left out beside a block, which it would void. */
  continue?: boolean;
  /** Why, with `continue: false`. */
  stopReason?: string;
  /** @deprecated Codex does not honour it, and after a tool call it would void the answer, so there it is left out. */
  suppressOutput?: boolean;
  /** A warning for the user. `codex exec` does not show it. */
  systemMessage?: string;
}

interface ContextOptions {
  /** Text for the model. */
  additionalContext?: string;
}

interface BlockOptions {
  decision?: "block";
  /** What the model is told, with `decision`. */
  reason?: string;
}

interface GateOptions {
  /** @deprecated Codex cannot stop a turn here, so `false` becomes a deny. */
  continue?: boolean;
  /** @deprecated It would void the answer, so it is left out, or is the reason of the deny for `continue: false`. */
  stopReason?: string;
  /** @deprecated It would void the answer, so it is left out. */
  suppressOutput?: boolean;
  /** A warning for the user. `codex exec` does not show it. */
  systemMessage?: string;
}

/** `allow` counts only beside `updatedInput`, and skips no approval. `ask` becomes a deny. */
export type PreToolUsePermissionDecision = "allow" | "deny" | "ask";

/** The options of `preToolUseOutput`. */
export interface PreToolUseOptions extends GateOptions, ContextOptions {
  permissionDecision?: PreToolUsePermissionDecision;
  /** What the model is told of a deny. */
  permissionDecisionReason?: string;
  /** The whole tool input to run in place of the model's. */
  updatedInput?: unknown;
  /** @deprecated Use `permissionDecision`. `block` denies; `approve` is not honoured, and becomes no decision. */
  decision?: "approve" | "block";
  /** The reason for `decision: "block"`. */
  reason?: string;
}

/** The options of `preToolUseLegacyBlockOutput`. */
export interface PreToolUseLegacyBlockOptions
  extends BlockOptions,
    Pick<UniversalOptions, "systemMessage"> {}

/** `allow` runs the call without asking the user. */
export type PermissionRequestBehavior = "allow" | "deny";

/** The options of `permissionRequestOutput`. */
export interface PermissionRequestOptions extends GateOptions {
  /** Unset, the user is asked. */
  behavior?: PermissionRequestBehavior;
  /** What the model is told of a deny. */
  message?: string;
  /** @deprecated Reserved by Codex. A deny is sent without it; an allow is dropped, and the user is asked. */
  interrupt?: boolean;
  /** @deprecated Reserved by Codex. A deny is sent without it; an allow is dropped, and the user is asked. */
  updatedInput?: unknown;
  /** @deprecated Reserved by Codex. A deny is sent without it; an allow is dropped, and the user is asked. */
  updatedPermissions?: unknown;
}

/** The options of `postToolUseOutput`. */
export interface PostToolUseOptions extends UniversalOptions, BlockOptions, ContextOptions {
  /** @deprecated Codex rejects it, so it becomes a block whose reason the model sees in place of the output. */
  updatedMCPToolOutput?: unknown;
}

/** The options of `userPromptSubmitOutput`. */
export interface UserPromptSubmitOptions extends UniversalOptions, BlockOptions, ContextOptions {}

/** The options of `sessionStartOutput`. */
export interface SessionStartOptions extends UniversalOptions, ContextOptions {}

/** The options of `subagentStartOutput`. */
export interface SubagentStartOptions extends UniversalOptions, ContextOptions {
  /** @deprecated Codex starts the subagent anyway, so `false` is left out. */
  continue?: boolean;
  /** @deprecated Codex starts the subagent anyway, so it is left out. */
  stopReason?: string;
}

/** The options of `stopOutput`. */
export interface StopOptions extends UniversalOptions, BlockOptions {}

/** The options of `subagentStopOutput`. */
export type SubagentStopOptions = StopOptions;

/** The options of `preCompactOutput`. */
export type PreCompactOptions = UniversalOptions;

/** The options of `postCompactOutput`. */
export type PostCompactOptions = UniversalOptions;

/** The options of `interruptOutput`. */
export type InterruptOptions = Pick<UniversalOptions, "systemMessage">;

/** None: Codex never reads this hook's answer. */
export type SessionEndOptions = Record<string, never>;

/** None: Codex never reads this hook's answer. */
export type PreModelRequestOptions = Record<string, never>;

/** None: Codex never reads this hook's answer. */
export type PostModelRequestOptions = Record<string, never>;
