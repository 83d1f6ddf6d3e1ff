import type { Static } from "typebox";
import type { hookInputSchemas, hookOutputSchemas } from "../schemas/index.js";
import type { HookEventName } from "./events.js";

/** What a hook gets on stdin. With no event given, a union that narrows by `hook_event_name`. */
export type HookInput<Event extends HookEventName = HookEventName> = {
  [Name in HookEventName]: Static<(typeof hookInputSchemas)[Name]>;
}[Event];

/** The JSON that a hook may print. */
export type HookWireOutput<Event extends HookEventName = HookEventName> = {
  [Name in HookEventName]: Static<(typeof hookOutputSchemas)[Name]>;
}[Event];

/** All that Codex sees of a hook's process. */
export interface HookAnswer {
  stdout: string;
  stderr: string;
  /** Null when a signal ended it. */
  exitCode: number | null;
}

/** Codex's word for how a hook's run ended. It ignores the whole answer of one that `failed`. */
export type VerdictStatus = "completed" | "blocked" | "stopped" | "failed";

/** What Codex makes of a hook's answer. */
export interface Verdict {
  status: VerdictStatus;
  /**
   * `deny` goes with `blocked`; on a stop event it denies stopping. `allow` is an approval or a rewrite.
   * `none` is no opinion: Codex goes on as if there were no hook.
   */
  decision: "allow" | "deny" | "none";
  /** Why it blocked or stopped. */
  reason?: string;
  /** Text for the model. */
  context?: string;
  /** The tool input that runs in place of the model's. */
  updatedInput?: unknown;
  /** Text for the user. `codex exec` does not show it. */
  systemMessage?: string;
  /** Why it failed, in our words. */
  error?: string;
}
