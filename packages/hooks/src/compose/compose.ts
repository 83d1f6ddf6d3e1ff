import type { HookEventName } from "@codex-kit/protocol";
import { matcherNames, type WireEvent } from "@codex-kit/protocol/internal";
import { GUARD_TIMEOUT } from "../call/timeouts.js";
import type { HookConfig, HookSettings, UnexpectedErrorPolicy } from "../define/config.js";
import { asGuard, type GuardDescription, guardDescriptionOf } from "../define/guard-description.js";
import {
  checkedOriginOf,
  type Hook,
  type HookResult,
  hookBuilder,
  originOf,
} from "../define/hook.js";
import { checkRule, type HookRule, policyOfRule, type Rule } from "./rule.js";
import { type Composition, runRules } from "./run-rules.js";

/** Having no policy is stricter than "error", since it denies on PreToolUse. */
const BY_STRICTNESS = ["block", undefined, "error", "continue"] as const;

/**
 * Joins hooks of one event into one hook, and so one process. Rules run in order: the first deny
 * wins, contexts are joined, and each rule sees the rewrites before it. Rules that saw an older
 * input run again on the final one, and can still deny it.
 *
 * Each rule has its own deadline, and its failure follows its own policy. A rule with no policy
 * inherits `"block"` from `config`. A fault of the whole process follows the strictest policy.
 *
 * @param config - By default the matcher covers every rule's, and the timeout is their sum.
 * @example
 * export default composeHooks({}, [noForcedPush, { hook: noSecrets, tools: ["apply_patch"] }]);
 */
export function composeHooks<Event extends HookEventName>(
  config: NoInfer<HookConfig<Event>>,
  rules: readonly (Hook<Event> | HookRule<Event>)[],
): Hook<Event> {
  const given = rules.map((rule) => (typeof rule === "function" ? { hook: rule } : rule));
  const firstHook = given[0]?.hook;
  if (!firstHook || !originOf(firstHook)) {
    throw new TypeError("composeHooks takes a config, then a list of hooks.");
  }
  if ("maxContinuations" in config) {
    throw new TypeError("Give maxContinuations to each rule, not to composeHooks.");
  }

  const event = checkedOriginOf(firstHook).event as WireEvent<Event>;
  const checked = given.map((rule, index) => checkRule(event, rule, index));
  const settings = settingsFor(event, config, checked);
  const ownPolicy = config.unexpectedError;
  const composition: Composition = { event, rules: checked, settings, ownPolicy };
  const composed = hookBuilder(event)(settings as HookConfig<Event>, async (input, context) => {
    const output = await runRules(composition, input, context);
    return output as HookResult<Event>;
  });
  const guard = composedGuard(checked, settings.matcher);
  return guard ? asGuard(composed, guard) : composed;
}

/**
 * A composition that holds guards gets the lesser entries of the strictest. They take over its matcher,
 * since PostToolUse must see just the calls that the composition has noted.
 */
function composedGuard(rules: Rule[], matcher = "*"): GuardDescription | undefined {
  const guards = rules.flatMap(({ hook }) => guardDescriptionOf(hook) ?? []);
  const enforcing = guards.filter(({ mode }) => mode === "enforce");
  const candidates = enforcing.length > 0 ? enforcing : guards;
  const leading = candidates.find(masksOutput) ?? candidates[0];
  if (!leading) return undefined;
  const entries = leading.entries.map((entry) => {
    if (entry.event !== "PostToolUse") return entry;
    return { ...entry, settings: { ...entry.settings, matcher } };
  });
  return {
    mode: leading.mode,
    rules: guards.flatMap((guard) => guard.rules),
    variables: guards.flatMap((guard) => guard.variables),
    entries,
  };
}

function masksOutput({ entries }: GuardDescription): boolean {
  return entries.some(({ settings }) => settings.masks);
}

function settingsFor(event: WireEvent, config: HookSettings, rules: Rule[]): HookSettings {
  const policies = rules.map(({ hook }) => policyOfRule(hook, config.unexpectedError));
  if (config.unexpectedError) policies.push(config.unexpectedError);
  const unexpectedError = BY_STRICTNESS.find((policy) => policies.includes(policy));

  const defaults: HookSettings = { timeout: totalTimeout(event, rules, unexpectedError) };
  const matcher = coveringMatcher(rules);
  if (matcher) defaults.matcher = matcher;
  return { ...defaults, ...config, unexpectedError };
}

/** A matcher that takes in every rule's. Undefined, which matches all, if there is none. */
function coveringMatcher(rules: Rule[]): string | undefined {
  if (rules.some(({ matchedNames, regex }) => !matchedNames && !regex)) return undefined;
  const names = new Set(rules.flatMap(({ matchedNames }) => matchedNames ?? []));
  const list = [...names].join("|");
  // A name with a dot or a dash in it would make Codex read the whole list as a regex.
  if (matcherNames(list) === "regex") return undefined;

  const patterns = new Set(rules.flatMap(({ regex }) => regex?.source ?? []));
  if (patterns.size === 0) return list;
  if (list !== "") patterns.add(`^(${list})$`);
  return [...patterns].join("|");
}

function totalTimeout(
  event: WireEvent,
  rules: Rule[],
  policy: UnexpectedErrorPolicy | undefined,
): number | undefined {
  const sum = rules.reduce((total, { hook }) => total + (hook.timeout ?? 0), 0);
  if (event.maxTimeoutSeconds) {
    return sum > 0 ? Math.min(sum, event.maxTimeoutSeconds * 1000) : undefined;
  }
  if (rules.every(({ hook }) => hook.timeout !== undefined)) return sum;
  // The rules with no timeout share what one hook with no timeout would get.
  return policy === "block" ? sum + GUARD_TIMEOUT : undefined;
}
