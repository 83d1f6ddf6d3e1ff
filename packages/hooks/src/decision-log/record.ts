// A record of the decision log. It is a stored format: every later release must read it.
import type { HookEventName } from "@codex-kit/protocol";

export const FORMAT_VERSION = 1;

/** What a call can come to. docs/formats.md explains each. */
export const DECISION_OUTCOMES = [
  "denied",
  "prompt-blocked",
  "continued",
  "gave-up",
  "stopped",
  "rewritten",
  "approved",
  "allowed",
  "saved",
  "masked",
  "would-deny",
  "unchecked",
  "failed",
] as const;

/** One of {@link DECISION_OUTCOMES}. */
export type DecisionOutcome = (typeof DECISION_OUTCOMES)[number];

/** One thing that a hook decided. A field that the call did not have is left out. */
export interface DecisionRecord {
  /** The format's version, which is 1. */
  version: number;
  /** ISO 8601, in UTC. */
  time: string;
  /** In a subagent, this is the id of the session that started it. */
  sessionId?: string;
  agentId?: string;
  turnId?: string;
  toolUseId?: string;
  /** The input's `cwd`. On newer Codex, that is the working folder that the model chose. */
  cwd?: string;
  /** The folder in which the hook ran, which is where Codex was started. */
  sessionCwd?: string;
  event: HookEventName;
  /** The name of the hook's source file, such as `guard.ts`. */
  hook: string;
  rule?: string;
  outcome: DecisionOutcome;
  reason?: string;
  /** The id that `codex-kit undo` takes, if the outcome is `saved`. */
  save?: string;
  /** What the hook threw, if it broke. */
  error?: string;
  durationMs: number;
  /** The command, the paths of the patch, or else the tool's name. */
  subject?: string;
}
