// Tells the rules of this package from those that users write.
import type { Rule } from "./rule.js";

// The functions are kept and not the rules, so that a copy with another id still counts, and a
// copy with another function does not.
const READY_CHECKS = /*@__PURE__*/ new WeakSet<Rule["check"]>();

export function readyRule(rule: Rule): Rule {
  READY_CHECKS.add(rule.check);
  return rule;
}

export function isReadyRule({ check }: Rule): boolean {
  return READY_CHECKS.has(check);
}
