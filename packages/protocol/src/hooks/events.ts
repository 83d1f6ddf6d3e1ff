import { COMPACT_TRIGGERS, SESSION_END_REASONS, SESSION_SOURCES } from "./matcher-values.js";

/** What Codex does with one hook event. */
export interface HookEventFacts {
  /** The input field that a matcher is tested against. Without one, Codex ignores the matcher. */
  readonly matcherField?: string;
  /** Every value of that field, where there is a fixed list. */
  readonly matcherValues?: readonly string[];
  /** The input fields that the event is about. A hook cannot decide without them. */
  readonly subject?: readonly string[];
  /** A block refuses something, so a broken hook can fail closed. */
  readonly isGuard?: boolean;
  /** Codex honours a block: a refusal on a guard, "keep working" on a stop event. */
  readonly canBlock?: boolean;
  /** The field of an answer that carries a block. Every event that can block has one. */
  readonly denyField?: "permissionDecision" | "behavior" | "decision";
  /** What a block comes to, in the decision log's words. */
  readonly blockOutcome?: "denied" | "prompt-blocked" | "continued";
  /** The event decides a tool call before it runs, so a hook in the background would be too late. */
  readonly gatesToolCall?: boolean;
  /** If the hook fails, Codex runs the tool call without asking anyone. */
  readonly failureRunsCall?: boolean;
  /** Codex runs the answer's `updatedInput` in place of the model's input. */
  readonly canRewrite?: boolean;
  /** An answer of `behavior: "allow"` skips the user's approval. */
  readonly canApprove?: boolean;
  /** The model sees a block's reason in place of the tool's output. */
  readonly replacesOutput?: boolean;
  /** Codex rejects any answer that has more than a `systemMessage`. */
  readonly takesOnlyMessage?: boolean;
  /** Codex honours `continue: false`. */
  readonly canStop?: boolean;
  /** Codex gives `additionalContext` to the model. */
  readonly takesContext?: boolean;
  /** What Codex does with stdout that is not JSON. By default it ignores it. */
  readonly plainText?: "context" | "rejected";
  /** Codex never reads stdout. */
  readonly observesOnly?: boolean;
  /** Codex drops an `mcp_tool` entry, so a hook of this event cannot be resident. */
  readonly takesOnlyCommands?: boolean;
  /** The timeout of a hook that sets none, in seconds. Where it is unset, that is 600. */
  readonly defaultTimeoutSeconds?: number;
  /** The longest timeout that Codex grants, in seconds. */
  readonly maxTimeoutSeconds?: number;
  /** The oldest Codex version on which the event was seen. */
  readonly since: string;
}

const rows = {
  PreToolUse: {
    matcherField: "tool_name",
    subject: ["tool_name", "tool_input"],
    isGuard: true,
    gatesToolCall: true,
    failureRunsCall: true,
    canBlock: true,
    denyField: "permissionDecision",
    blockOutcome: "denied",
    canRewrite: true,
    takesContext: true,
    since: "0.145.0",
  },
  PermissionRequest: {
    matcherField: "tool_name",
    subject: ["tool_name", "tool_input"],
    isGuard: true,
    gatesToolCall: true,
    canBlock: true,
    denyField: "behavior",
    blockOutcome: "denied",
    canApprove: true,
    since: "0.145.0",
  },
  PostToolUse: {
    matcherField: "tool_name",
    subject: ["tool_name", "tool_input"],
    isGuard: true,
    canBlock: true,
    denyField: "decision",
    blockOutcome: "denied",
    replacesOutput: true,
    canStop: true,
    takesContext: true,
    since: "0.145.0",
  },
  UserPromptSubmit: {
    subject: ["prompt"],
    isGuard: true,
    canBlock: true,
    denyField: "decision",
    blockOutcome: "prompt-blocked",
    canStop: true,
    takesContext: true,
    plainText: "context",
    since: "0.145.0",
  },
  SessionStart: {
    matcherField: "source",
    matcherValues: SESSION_SOURCES,
    canStop: true,
    takesContext: true,
    plainText: "context",
    since: "0.145.0",
  },
  SessionEnd: {
    matcherField: "reason",
    matcherValues: SESSION_END_REASONS,
    observesOnly: true,
    takesOnlyCommands: true,
    defaultTimeoutSeconds: 1,
    maxTimeoutSeconds: 3,
    since: "0.145.0",
  },
  Stop: {
    canBlock: true,
    denyField: "decision",
    blockOutcome: "continued",
    canStop: true,
    plainText: "rejected",
    since: "0.145.0",
  },
  SubagentStart: {
    matcherField: "agent_type",
    takesContext: true,
    plainText: "context",
    since: "0.145.0",
  },
  SubagentStop: {
    matcherField: "agent_type",
    canBlock: true,
    denyField: "decision",
    blockOutcome: "continued",
    canStop: true,
    plainText: "rejected",
    since: "0.145.0",
  },
  PreCompact: {
    matcherField: "trigger",
    matcherValues: COMPACT_TRIGGERS,
    canStop: true,
    since: "0.145.0",
  },
  PostCompact: {
    matcherField: "trigger",
    matcherValues: COMPACT_TRIGGERS,
    canStop: true,
    since: "0.145.0",
  },
  Interrupt: {
    takesOnlyMessage: true,
    plainText: "rejected",
    defaultTimeoutSeconds: 1,
    maxTimeoutSeconds: 3,
    since: "0.160.1",
  },
  PreModelRequest: { observesOnly: true, since: "0.177.3" },
  PostModelRequest: { observesOnly: true, since: "0.177.3" },
} as const satisfies Record<string, HookEventFacts>;

/** The name of a hook event, as in hooks.json. */
export type HookEventName = keyof typeof rows;

/** The events whose row has these facts. */
export type HookEventWith<Facts extends Partial<HookEventFacts>> = {
  [Name in HookEventName]: (typeof rows)[Name] extends Facts ? Name : never;
}[HookEventName];

/** The one table of hook events. Builders, compiler, doctor and scaffolder derive from it. */
export const HOOK_EVENTS: Readonly<Record<HookEventName, HookEventFacts>> = rows;

/** Every hook event. */
export const HOOK_EVENT_NAMES: readonly HookEventName[] = Object.keys(rows) as HookEventName[];

/** Whether this is the exact name of a hook event. */
export function isHookEventName(name: unknown): name is HookEventName {
  return HOOK_EVENT_NAMES.includes(name as HookEventName);
}
