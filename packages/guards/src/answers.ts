// Asks a rule, and sorts what the rules of a guard said.
import type { Analysis } from "@codex-kit/hooks/files";
import { isThenable } from "@codex-kit/hooks/internal";
import { show } from "./options.js";
import { quote } from "./quote.js";
import type { Rule, RuleContext, RuleResult } from "./rule.js";

/** The id under which the guard itself reports a line that it cannot read in full. */
const UNREADABLE = "unreadable";

export interface Answer {
  rule: string;
  result: RuleResult;
}

/** An objection or a doubt of one rule. */
export interface Remark {
  rule: string;
  reason: string;
}

/** Gives a promise only if the rule does. */
export function ask(
  rule: Rule,
  analysis: Analysis,
  context: RuleContext,
): Answer | Promise<Answer> {
  const answerOf = (result: RuleResult): Answer => ({ rule: rule.id, result });
  const result = rule.check(analysis, context);
  return isThenable(result) ? Promise.resolve(result).then(answerOf) : answerOf(result);
}

export function isSettled(answer: Answer | Promise<Answer>): answer is Answer {
  return !isThenable(answer);
}

export function sortAnswers(call: Analysis, answers: Answer[]) {
  const objections: Remark[] = [];
  const doubts: Remark[] = [];
  const [opaque] = call.opaque;
  if (opaque) {
    doubts.push({
      rule: UNREADABLE,
      reason: `${quote(opaque.text)} is unreadable: ${opaque.why}.`,
    });
  }

  for (const { rule, result } of answers) {
    if (result === undefined) continue;
    checkResult(rule, result);
    if (typeof result === "string") {
      objections.push({ rule, reason: result });
    } else if (!doubts.some(({ reason }) => reason === result.unchecked)) {
      // One path that comes at run time leaves several rules with the same doubt.
      doubts.push({ rule, reason: result.unchecked });
    }
  }
  return { objections, doubts };
}

/** A rule that answers `true` or `""` may have meant either thing, so that counts as a fault. */
function checkResult(rule: string, result: RuleResult): void {
  const reason = typeof result === "object" ? result?.unchecked : result;
  if (typeof reason === "string" && reason.trim() !== "") return;
  throw new TypeError(
    `The rule "${rule}" must return a reason, { unchecked } or undefined, but returned ${show(result)}.`,
  );
}
