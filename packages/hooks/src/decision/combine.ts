import { errorText } from "@codex-kit/protocol/internal";
import type { Decision, DecisionDetails, Finding } from "./decision.js";
import { findingsOf } from "./findings.js";

/** What one rule of a composition decided. */
export interface RuleDecision {
  name: string;
  decision: Decision;
}

/** Whether a decision leaves Codex with nothing to do or to show. A failure says nothing either. */
export function saysNothing(decision: Decision): boolean {
  if (decision.kind === "failed") return true;
  return decision.kind === "none" && !decision.context && !decision.systemMessage;
}

/**
 * The one decision of several rules. The first deny wins, then a stop, then the last rewrite or
 * approval. Contexts and messages are joined in order.
 */
export function combine(rules: RuleDecision[]): Decision {
  const decisions = rules.map(({ decision }) => decision);
  const details: DecisionDetails = {
    context: joinTexts(decisions.map(({ context }) => context)),
    findings: rules.flatMap(namedFindings),
    corrections: decisions.flatMap(({ corrections }) => corrections ?? []),
  };

  const deny = decisions.find((decision) => decision.kind === "deny");
  if (deny) {
    // Another rule's failure is only logged here. As a message, it could end up in the reason
    // that the model reads.
    const systemMessage = joinTexts(decisions.map((decision) => decision.systemMessage));
    return { kind: "deny", reason: deny.reason, ...details, systemMessage };
  }

  const stop = decisions.find(({ kind }) => kind === "stop");
  const permission = decisions.findLast(({ kind }) => kind === "rewrite" || kind === "approve");
  const verdict: Decision = stop ?? permission ?? { kind: "none" };
  return {
    ...verdict,
    ...details,
    systemMessage: joinTexts(rules.map(messageOf)),
    inertFields: Object.assign({}, ...decisions.map(({ inertFields }) => inertFields)),
  };
}

function namedFindings({ name, decision }: RuleDecision): Finding[] {
  return findingsOf(decision).map((finding) => ({ ...finding, rule: finding.rule ?? name }));
}

/** Under "error", Codex would show that a hook of its own had failed, so a rule's failure shows too. */
function messageOf({ name, decision }: RuleDecision): string | undefined {
  if (decision.kind !== "failed") return decision.systemMessage;
  if (decision.fault.policy === "continue") return undefined;
  return `The hook ${name} failed: ${errorText(decision.fault.error)}`;
}

function joinTexts(texts: (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join("\n\n") || undefined;
}
