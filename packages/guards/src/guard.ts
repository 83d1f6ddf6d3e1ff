import { type Hook, preToolUseHook, preToolUseOutput } from "@codex-kit/hooks";
import { type AnalyseOptions, type Analysis, analyse } from "@codex-kit/hooks/files";
import { type Finding, markAlwaysEnds, withFindings } from "@codex-kit/hooks/internal";
import { type Answer, ask, isSettled, sortAnswers } from "./answers.js";
import { checkOptions, show } from "./options.js";
import { isReadyRule } from "./ready-rules.js";
import type { Rule } from "./rule.js";
import { lineOfScripts } from "./scripts/equivalent-line.js";

/** How a guard behaves, and how it reads a call. */
export interface GuardOptions extends AnalyseOptions {
  /** `"observe"` denies nothing, and records what it would have denied. Default: `"enforce"`. */
  mode?: "enforce" | "observe";
  /** Also denies what cannot be checked, such as `eval "$(fnm env)"`. Default: false. */
  strict?: boolean;
}

const STRICT_ADVICE = "This guard denies what it cannot check, so write the command out plainly.";

/**
 * Makes a PreToolUse hook of these rules. It analyses each shell command or patch once, and gives
 * the reasons of all the rules that deny it. If the guard itself breaks, it denies, unless it only
 * observes.
 *
 * @example
 * export default guard([...recommended(), protect("LICENSE"), forbid("terraform destroy")]);
 */
export function guard(rules: readonly Rule[], options: GuardOptions = {}): Hook<"PreToolUse"> {
  checkRules(rules);
  checkOptions("guard", options, {
    mode: ["enforce", "observe"],
    strict: [true, false],
    shell: ["bash", "powershell"],
    programs: "any",
    root: "any",
  });
  const { mode = "enforce", strict = false, ...analyseOptions } = options;
  const matcher = "Bash|apply_patch";
  const denial = mode === "observe" ? "would-deny" : "denied";

  const config =
    mode === "observe"
      ? ({ matcher, unexpectedError: "error" } as const)
      : ({ matcher, unexpectedError: "block" } as const);

  function conclude(call: Analysis, answers: Answer[]) {
    const { objections, doubts } = sortAnswers(call, answers);
    const findings: Finding[] = objections.map((one) => ({ ...one, outcome: denial }));
    for (const { rule, reason } of doubts) {
      if (strict) findings.push({ rule, reason: `${reason} ${STRICT_ADVICE}`, outcome: denial });
      else findings.push({ rule, reason, outcome: "unchecked" });
    }
    return findings.length === 0 ? undefined : withFindings(outputFor(findings), findings);
  }

  // The deadline can end a loop only before the first await, so every rule is asked before it.
  const hook = preToolUseHook(config, (input) => {
    const call = analyse(input, analyseOptions);
    const answers = rules.map((rule) => ask(rule, call, "call"));

    const command = lineOfScripts(call);
    if (command !== undefined) {
      const scriptInput = { ...input, tool_input: { command } };
      const script = analyse(scriptInput, { ...analyseOptions, shell: "bash" });
      answers.push(...rules.map((rule) => ask(rule, script, "script")));
    }

    if (answers.every(isSettled)) return conclude(call, answers);
    return Promise.all(answers).then((given) => conclude(call, given));
  });

  // The record of a user's program holds the user's own functions, just as a user's rule does.
  const runsUsersCode = !rules.every(isReadyRule) || options.programs !== undefined;
  if (!runsUsersCode) markAlwaysEnds(hook);
  return hook;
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

function outputFor(findings: Finding[]) {
  const denials = findings.filter(({ outcome }) => outcome === "denied");
  if (denials.length === 0) return preToolUseOutput();
  const lines = denials.map(({ rule, reason }) => `[${rule}] ${reason}`);
  return preToolUseOutput({
    permissionDecision: "deny",
    permissionDecisionReason: lines.join("\n"),
  });
}
