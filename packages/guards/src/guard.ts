import { type Hook, preToolUseHook, preToolUseOutput } from "@codex-kit/hooks";
import { type AnalyseOptions, type Analysis, analyse } from "@codex-kit/hooks/files";
import { type Finding, withFindings } from "@codex-kit/hooks/runtime";
import { lineOfInlineScripts } from "./inline-scripts.js";
import { checkOptions, show } from "./options.js";
import { quote } from "./quote.js";
import type { Rule, RuleResult } from "./rule.js";

/** How a guard behaves, and how it reads a call. */
export interface GuardOptions extends AnalyseOptions {
  /** `"observe"` denies nothing, and records what it would have denied. Default: `"enforce"`. */
  mode?: "enforce" | "observe";
  /** Also denies what cannot be checked, such as `eval "$(fnm env)"`. Default: false. */
  strict?: boolean;
}

/** The id under which the guard itself reports a line that it cannot read in full. */
const UNREADABLE = "unreadable";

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
      ? ({ matcher, unexpectedError: "continue" } as const)
      : ({ matcher, unexpectedError: "block" } as const);

  return preToolUseHook(config, async (input) => {
    const call = analyse(input, analyseOptions);
    const { objections, doubts } = await askRules(rules, call);

    const command = lineOfInlineScripts(call);
    if (command !== undefined) {
      const scriptInput = { ...input, tool_input: { command } };
      const script = analyse(scriptInput, { ...analyseOptions, shell: "bash" });
      const silent = rules.filter(({ id }) => !objections.some(({ rule }) => rule === id));
      for (const { rule, reason } of (await askRules(silent, script)).objections) {
        objections.push({ rule, reason: `In the script: ${reason}` });
      }
    }

    const findings: Finding[] = objections.map((one) => ({ ...one, outcome: denial }));
    for (const { rule, reason } of doubts) {
      if (strict) findings.push({ rule, reason: `${reason} ${STRICT_ADVICE}`, outcome: denial });
      else findings.push({ rule, reason, outcome: "unchecked" });
    }
    return findings.length === 0 ? undefined : withFindings(outputFor(findings), findings);
  });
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

interface Remark {
  rule: string;
  reason: string;
}

async function askRules(rules: readonly Rule[], call: Analysis) {
  const objections: Remark[] = [];
  const doubts: Remark[] = [];
  const [opaque] = call.opaque;
  if (opaque) {
    doubts.push({
      rule: UNREADABLE,
      reason: `${quote(opaque.text)} is unreadable: ${opaque.why}.`,
    });
  }

  for (const rule of rules) {
    const result = await rule.check(call);
    if (result === undefined) continue;
    checkResult(rule, result);
    if (typeof result === "string") {
      objections.push({ rule: rule.id, reason: result });
    } else if (!doubts.some(({ reason }) => reason === result.unchecked)) {
      // One path that comes at run time leaves several rules with the same doubt.
      doubts.push({ rule: rule.id, reason: result.unchecked });
    }
  }
  return { objections, doubts };
}

/** A rule that answers `true` or `""` may have meant either thing, so that counts as a fault. */
function checkResult(rule: Rule, result: RuleResult): void {
  const reason = typeof result === "object" ? result?.unchecked : result;
  if (typeof reason === "string" && reason.trim() !== "") return;
  throw new TypeError(
    `The rule "${rule.id}" must return a reason, { unchecked } or undefined, but returned ${show(result)}.`,
  );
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
