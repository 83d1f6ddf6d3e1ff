import type { Analysis } from "@codex-kit/hooks/files";

/**
 * What a rule says about a call.
 * - A string denies it, and is the reason that the model reads.
 * - `{ unchecked }` says why the rule cannot tell. That is recorded, and only a strict guard denies.
 * - `undefined` lets it through.
 */
export type RuleResult = string | { unchecked: string } | undefined;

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
  check(call: Analysis): RuleResult | Promise<RuleResult>;
}

/** The options that `protect`, `forbid` and `prefer` share. */
export interface PolicyOptions {
  /** A sentence for the model, which says why or what to do instead. */
  reason?: string;
  /** Default: the kind of policy and its subject, such as `forbid:terraform destroy`. */
  id?: string;
}
