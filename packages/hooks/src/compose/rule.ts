import type { HookEventName, HookInput } from "@codex-kit/protocol";
import {
  matcherNames,
  namesMatch,
  portableRegex,
  regexMatches,
  type WireEvent,
} from "@codex-kit/protocol/internal";
import type { UnexpectedErrorPolicy } from "../define/config.js";
import { type AnyHook, type Hook, originOf } from "../define/hook.js";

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

/** A rule that has been checked, with its defaults filled in. */
export interface Rule {
  hook: AnyHook;
  name: string;
  /** The values of the event's matcher field that it applies to. Undefined stands for all. */
  matchedNames: readonly string[] | undefined;
  /** Its matcher, if that is a regex which stands in place of the names. */
  regex: RegExp | undefined;
  when: ((input: never) => boolean) | undefined;
}

/** Throws if the rule could not work in a composition of this event. */
export function checkRule<Event extends HookEventName>(
  event: WireEvent,
  given: HookRule<Event>,
  index: number,
): Rule {
  const { hook, tools, when } = given;
  const name = given.name ?? `rule ${index + 1}`;
  if (originOf(hook)?.event.name !== event.name) {
    throw new TypeError(`composeHooks: ${name} is not a ${event.name} hook.`);
  }
  if (tools && event.matcherField !== "tool_name") {
    throw new TypeError(`composeHooks: ${event.name} has no tools.`);
  }

  const ownNames = event.matcherField ? matcherNames(hook.matcher) : "all";
  const usesRegex = ownNames === "regex" && !tools;
  const regex = usesRegex ? portableRegex(hook.matcher as string) : undefined;
  // JavaScript's regexes differ from Rust's, and a wrong guess would switch the rule off.
  if (usesRegex && !regex && !when) {
    throw new TypeError(
      `composeHooks: the matcher of ${name} is a regex that only Codex can read. Give the rule "tools" or "when".`,
    );
  }
  const listedNames = Array.isArray(ownNames) ? ownNames : undefined;
  return { hook, name, matchedNames: tools ?? listedNames, regex, when };
}

/** Whether the rule's tools or matcher take in this call. Its `when` is asked only as it runs. */
export function isMatched(event: WireEvent, rule: Rule, input: HookInput): boolean {
  const value = String(input[event.matcherField as keyof HookInput]);
  if (rule.matchedNames) return namesMatch(rule.matchedNames, value);
  return rule.regex ? regexMatches(rule.regex, value) : true;
}

/** A rule with no policy takes its composition's, except that it never fails in silence. */
export function policyOfRule(
  hook: AnyHook,
  inherited: UnexpectedErrorPolicy | undefined,
): UnexpectedErrorPolicy | undefined {
  return hook.unexpectedError ?? (inherited === "continue" ? "error" : inherited);
}
