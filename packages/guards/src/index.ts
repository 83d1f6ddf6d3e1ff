export { approveReadOnly } from "./approval/approve-read-only.js";
export { type GuardOptions, guard } from "./guard.js";
export type { SaveLimits } from "./losses/limits.js";
export { type ForbidOptions, forbid } from "./policies/forbid.js";
export { prefer } from "./policies/prefer.js";
export { type ProtectOptions, protect } from "./policies/protect.js";
export type { Surroundings } from "./policies/surroundings.js";
export type { PolicyOptions, Preparation, Rule, RuleContext, RuleResult } from "./rule.js";
export {
  type RecommendedOptions,
  type RecommendedRuleId,
  type RuleException,
  recommended,
} from "./rules/index.js";
