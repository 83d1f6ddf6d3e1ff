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
  /** Codex honours `continue: false`. */
  readonly canStop?: boolean;
  /** Codex gives `additionalContext` to the model. */
  readonly takesContext?: boolean;
  /** What Codex does with stdout that is not JSON. By default it ignores it. */
  readonly plainText?: "context" | "rejected";
  /** Codex never reads stdout. */
  readonly observesOnly?: boolean;
  /** The longest timeout that Codex grants, in seconds. These events default to one second, the others to 600. */
  readonly maxTimeoutSeconds?: number;
  /** The oldest Codex version on which the event was seen. */
  readonly since: string;
}

const toolGuard = {
  matcherField: "tool_name",
  subject: ["tool_name", "tool_input"],
  isGuard: true,
  canBlock: true,
} as const;
const stop = { canBlock: true, canStop: true, plainText: "rejected" } as const;
const start = { takesContext: true, plainText: "context" } as const;
const compact = {
  matcherField: "trigger",
  matcherValues: COMPACT_TRIGGERS,
  canStop: true,
} as const;

const rows = {
  PreToolUse: { ...toolGuard, takesContext: true, since: "0.145.0" },
  PermissionRequest: { ...toolGuard, since: "0.145.0" },
  PostToolUse: { ...toolGuard, canStop: true, takesContext: true, since: "0.145.0" },
  UserPromptSubmit: {
    ...start,
    subject: ["prompt"],
    isGuard: true,
    canBlock: true,
    canStop: true,
    since: "0.145.0",
  },
  SessionStart: {
    ...start,
    matcherField: "source",
    matcherValues: SESSION_SOURCES,
    canStop: true,
    since: "0.145.0",
  },
  SessionEnd: {
    matcherField: "reason",
    matcherValues: SESSION_END_REASONS,
    observesOnly: true,
    maxTimeoutSeconds: 3,
    since: "0.145.0",
  },
  Stop: { ...stop, since: "0.145.0" },
  SubagentStart: { ...start, matcherField: "agent_type", since: "0.145.0" },
  SubagentStop: { ...stop, matcherField: "agent_type", since: "0.145.0" },
  PreCompact: { ...compact, since: "0.145.0" },
  PostCompact: { ...compact, since: "0.145.0" },
  Interrupt: { plainText: "rejected", maxTimeoutSeconds: 3, since: "0.160.1" },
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
