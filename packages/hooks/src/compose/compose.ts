import type { HookEventName, HookInput } from "@codex-kit/protocol";
import { matcherNames, namesMatch, type WireEvent } from "@codex-kit/protocol/wire";
import { GUARD_TIMEOUT } from "../call/timeouts.js";
import type { HookConfig, HookSettings, UnexpectedErrorPolicy } from "../define/config.js";
import {
  type AnyHook,
  type Hook,
  type HookHandler,
  hookBuilder,
  originOf,
} from "../define/hook.js";
import { outputBuilder } from "../define/output.js";
import { type ReadyRule, runRules } from "./run-rules.js";

/** A hook, and when it applies. */
export interface HookRule<Event extends HookEventName> {
  hook: Hook<Event>;
  /** The tools that it applies to. Default: those of the hook's own matcher. */
  tools?: readonly string[];
  /** Whether it applies to this call. */
  when?: (input: HookInput<Event>) => boolean;
  /** What reasons and logs call it. Default: "rule 1", "rule 2"… */
  name?: string;
}

const BY_STRICTNESS: UnexpectedErrorPolicy[] = ["block", "error", "continue"];

/**
 * Joins hooks of one event into one hook, and so one process. Rules run in order: the first deny wins, contexts are
 * joined, and each rule sees the rewrites before it. Rules that saw an older input run again on the final one, and
 * can still deny it.
 *
 * A rule's own failure follows its own policy; a fault of the whole process follows the strictest.
 *
 * @param config By default the matcher covers every rule's, and the timeout is their sum.
 * @example
 * export default composeHooks({}, [noForcedPush, { hook: noSecrets, tools: ["apply_patch"] }]);
 */
export function composeHooks<Event extends HookEventName>(
  config: NoInfer<HookConfig<Event>>,
  rules: readonly (Hook<Event> | HookRule<Event>)[],
): Hook<Event> {
  const given = rules.map(
    (rule) => (typeof rule === "function" ? { hook: rule } : rule) as HookRule<Event>,
  );
  const event = originOf(given[0]?.hook)?.event as WireEvent<Event> | undefined;
  if (!event) throw new TypeError("composeHooks takes a config, then a list of hooks.");
  if ("maxContinuations" in config)
    throw new TypeError("Give maxContinuations to each rule, not to composeHooks.");
  const ready = given.map((rule, index) => prepare(event, rule, rule.name ?? `rule ${index + 1}`));
  const hooks = ready.map(({ hook }) => hook);
  const policies = [
    config.unexpectedError,
    ...hooks.map((hook) => hook.unexpectedError ?? "error"),
  ];
  const unexpectedError = BY_STRICTNESS.find((policy) => policies.includes(policy));
  const settings: HookSettings = {
    ...(ready.every(({ names }) => names) && {
      matcher: joinNames(ready.flatMap(({ names }) => names ?? [])),
    }),
    timeout: totalTimeout(event, hooks, unexpectedError),
    ...config,
    unexpectedError,
  };
  const handler: HookHandler<Event> = async (input, context) =>
    outputBuilder(event.name)(
      await runRules({ event, rules: ready, unexpectedError, ...context }, input),
    );
  return hookBuilder(event)(settings as HookConfig<Event>, handler);
}

function prepare<Event extends HookEventName>(
  event: WireEvent,
  rule: HookRule<Event>,
  name: string,
): ReadyRule {
  const { hook, tools, when } = rule;
  if (originOf(hook)?.event.name !== event.name)
    throw new TypeError(`composeHooks: ${name} is not a ${event.name} hook.`);
  if (tools && event.matcherField !== "tool_name")
    throw new TypeError(`composeHooks: ${event.name} has no tools.`);
  const own = event.matcherField ? matcherNames(hook.matcher) : "all";
  // JavaScript's regexes differ from Rust's, and a wrong guess would switch the rule off.
  if (own === "regex" && !tools && !when) {
    throw new TypeError(
      `composeHooks: the matcher of ${name} is a regex. Give the rule "tools" or "when".`,
    );
  }
  const names = tools ?? (typeof own === "string" ? undefined : own);
  const applies = (input: HookInput): boolean =>
    (!names || namesMatch(names, String(input[event.matcherField as keyof HookInput]))) &&
    (!when || when(input as HookInput<Event>));
  return { hook, name, names, applies };
}

/** Undefined, which matches all, when Codex would read the list as a regex. */
function joinNames(names: string[]): string | undefined {
  const matcher = [...new Set(names)].join("|");
  return typeof matcherNames(matcher) === "string" ? undefined : matcher;
}

function totalTimeout(
  event: WireEvent,
  hooks: AnyHook[],
  policy?: UnexpectedErrorPolicy,
): number | undefined {
  const sum = hooks.reduce((total, hook) => total + (hook.timeout ?? 0), 0);
  const allHaveOne = hooks.every((hook) => hook.timeout !== undefined);
  if (event.maxTimeoutSeconds)
    return sum > 0 ? Math.min(sum, event.maxTimeoutSeconds * 1000) : undefined;
  if (allHaveOne) return sum;
  return policy === "block" ? sum + GUARD_TIMEOUT : undefined;
}
