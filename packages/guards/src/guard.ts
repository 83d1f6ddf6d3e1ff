import { type Hook, type PreToolUseInput, preToolUseHook } from "@codex-kit/hooks";
import type { AnalyseOptions, Analysis } from "@codex-kit/hooks/files";
import { asGuard, type Call, callOf } from "@codex-kit/hooks/internal";
import { type Answer, ask, isSettled, type Remark, sortAnswers } from "./answers.js";
import { type Authority, conclude } from "./conclude.js";
import {
  ENTRY_TITLES,
  FIRST_ENTRY_TOOLS,
  MESSAGE_TOOL,
  toolEntryConfig,
} from "./entries/config.js";
import { describeGuard } from "./entries/description.js";
import { OBSERVER, rulesAlone, userOverRules } from "./grants/authority.js";
import { forgedReplyIn } from "./grants/forged-reply.js";
import { analyseWithIndirect } from "./losses/indirect/analyse.js";
import { checkOptions, show } from "./options.js";
import type { Rule, RuleContext } from "./rule.js";

/** How a guard behaves, and how it reads a call. */
export interface GuardOptions extends AnalyseOptions {
  /** `"observe"` denies nothing, and records what it would have denied. Default: `"enforce"`. */
  mode?: "enforce" | "observe";
  /** Also denies what cannot be checked, such as `eval "$(fnm env)"`. Default: false. */
  strict?: boolean;
  /** Whether a deny offers a code with which the user can allow the call. Default: true. */
  overridable?: boolean;
}

const STRICT_ADVICE = "This guard denies what it cannot check, so write the command out plainly.";

/**
 * Makes a PreToolUse hook of these rules. It analyses each command, patch or MCP call once, and
 * gives the reasons of all the rules that deny it. If the guard itself breaks, it denies, unless it
 * only observes. The build adds two entries for it: one checks each call's output, and the other
 * takes the user's `allow CODE`.
 *
 * @example
 * export default guard([...recommended(), protect("LICENSE"), forbid("npm publish")]);
 */
export function guard(rules: readonly Rule[], options: GuardOptions = {}): Hook<"PreToolUse"> {
  checkRules(rules);
  checkOptions("guard", options, {
    mode: ["enforce", "observe"],
    strict: [true, false],
    overridable: [true, false],
    shell: ["bash", "powershell"],
    programs: "any",
    root: "any",
  });
  const { mode = "enforce", strict = false, overridable = true, ...analyseOptions } = options;
  const config = toolEntryConfig(ENTRY_TITLES.call, FIRST_ENTRY_TOOLS, mode);

  function decide(call: Analysis, context: RuleContext, answers: Answer[], hosted?: Call) {
    const { objections, doubts } = sortAnswers(call, answers);
    if (strict) objections.push(...doubts.splice(0).map(asObjection));
    objections.push(...forgedReplyIn(call, context));
    const authority = authorityOver(call, context, hosted);
    return conclude(rules, authority, { call, context, objections, doubts });
  }

  function authorityOver(call: Analysis, context: RuleContext, hosted?: Call): Authority {
    if (mode === "observe") return OBSERVER;
    // A hook that calls a guard from its own handler is built with no entry for the user's reply.
    const isReplyRead = hosted?.hasLesserEntries ?? true;
    if (!overridable || !isReplyRead) return rulesAlone(call, context);
    const sentInput = (hosted?.sentInput ?? context.input) as PreToolUseInput;
    return userOverRules(call, context, sentInput);
  }

  // The deadline can end a loop only before the first await, so every rule is asked before it.
  const hook = preToolUseHook(config, (input, hookContext) => {
    const hosted = callOf(hookContext);
    const context = ruleContext(input, hosted);
    const call = analyseWithIndirect(context, analyseOptions);
    const askedRules = call.tool === MESSAGE_TOOL ? [] : rules;
    const answers = askedRules.map((rule) => ask(rule, call, context));

    if (answers.every(isSettled)) return decide(call, context, answers, hosted);
    return Promise.all(answers).then((given) => decide(call, context, given, hosted));
  });
  return asGuard(hook, describeGuard(rules, mode));
}

/** A hook that is called directly has no call, and counts as being tested. */
function ruleContext(input: PreToolUseInput, call: Call | undefined): RuleContext {
  const timeLeft = (): number => call?.deadline.remaining ?? Infinity;
  return { input, kind: call?.kind ?? "test", timeLeft };
}

function asObjection({ rule, reason }: Remark): Remark {
  return { rule, reason: `${reason} ${STRICT_ADVICE}` };
}

function checkRules(rules: readonly Rule[]): void {
  if (!Array.isArray(rules)) {
    throw new TypeError(`guard takes a list of rules, but got ${show(rules)}.`);
  }
  for (const [index, rule] of rules.entries()) {
    if (typeof rule?.id === "string" && rule.id !== "" && typeof rule.check === "function")
      continue;
    const advice = Array.isArray(rule)
      ? "Spread a list into it, as in [...recommended()]."
      : "A rule is { id, check }.";
    throw new TypeError(`Item ${index + 1} of the guard's list is not a rule. ${advice}`);
  }
}
