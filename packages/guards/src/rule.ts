import type { CallKind, PreToolUseInput } from "@codex-kit/hooks";
import type { Analysis } from "@codex-kit/hooks/files";

/**
 * What a rule says about a call.
 * - A string denies it, and is the reason that the model reads.
 * - `{ unchecked }` says why the rule cannot tell. That is recorded, and only a strict guard denies.
 * - `undefined` lets it through.
 */
export type RuleResult = string | { unchecked: string } | undefined;

/** What a rule knows of a call besides its analysis. */
export interface RuleContext {
  /** The hook's input, as Codex sent it. */
  input: PreToolUseInput;
  /**
   * How real the call is. A `"live"` one comes from Codex. A `"trial"` comes from `codex-kit run`,
   * and must store nothing. A `"test"` comes from `runHook` or `replay`, and must not ask git either.
   */
  kind: CallKind;
  /** The milliseconds until the guard's deadline. */
  timeLeft(): number;
}

/** What a rule did for a call that is about to run. */
export type Preparation =
  | {
      /** What the decision log records. */
      finding?: { outcome: "saved" | "unchecked"; reason: string; save?: string };
      userMessage?: string;
      modelMessage?: string;
    }
  | {
      /** Why the call must not run after all. It is a deny, which the user can overrule. */
      denial: string;
      /** What is recorded as `unchecked` if the call runs all the same. */
      ifItRuns: string;
    };

/**
 * One rule of a guard: an id and a function of the analysis.
 *
 * @example
 * const noSudo: Rule = {
 *   id: "team.no-sudo",
 *   check: (call) => (runs(call, "sudo") === "yes" ? "Ask the user to run this." : undefined),
 * };
 */
export interface Rule {
  /** Names the rule in its reason and in the decision log. */
  id: string;
  /** The environment variables that it reads. Codex gives a resident guard only those that are named. */
  variables?: readonly string[];
  check(call: Analysis, context: RuleContext): RuleResult | Promise<RuleResult>;
  /**
   * Is called once the call is going to run: no rule denies it, the user has allowed it, or the
   * guard only observes.
   */
  prepare?(call: Analysis, context: RuleContext): Preparation | undefined;
}

/** The options that `protect`, `forbid` and `prefer` share. */
export interface PolicyOptions {
  /** A sentence for the model, which says why or what to do instead. */
  reason?: string;
  /** Default: the kind of policy and its subject, such as `forbid:terraform destroy`. */
  id?: string;
}
