// Decides a call from what the rules said of it.
import { type PreToolUseOutput, preToolUseOutput } from "@codex-kit/hooks";
import type { Analysis } from "@codex-kit/hooks/files";
import {
  commandSubject,
  type Finding,
  sharedMasker,
  withFindings,
} from "@codex-kit/hooks/internal";
import type { Remark } from "./answers.js";
import type { Rule, RuleContext } from "./rule.js";

/** What becomes of the rules' objections to one call. */
export interface Authority {
  /** The outcome of an objection that does not stop the call. */
  overruledAs: "allowed" | "would-deny";
  /** The objections that stop the call. */
  uphold(objections: Remark[]): Remark[];
  /** The whole reason of a deny. */
  explain(upheld: Remark[]): string;
}

/** A call that the rules have been asked about. */
export interface JudgedCall {
  call: Analysis;
  context: RuleContext;
  objections: Remark[];
  doubts: Remark[];
}

/** Denies the call, or else has the rules prepare for it. Undefined if there is nothing to say. */
export function conclude(
  rules: readonly Rule[],
  authority: Authority,
  judged: JudgedCall,
): PreToolUseOutput | undefined {
  const { call, context, objections, doubts } = judged;
  const upheld = authority.uphold(objections);
  if (upheld.length > 0) return deny(judged, upheld, authority);

  const findings = [
    ...findingsFor(objections, authority.overruledAs),
    ...findingsFor(doubts, "unchecked"),
  ];
  const forUser: string[] = [];
  const forModel: string[] = [];
  for (const rule of rules) {
    const preparation = rule.prepare?.(call, context);
    if (!preparation) continue;
    if ("denial" in preparation) {
      const objection = [{ rule: rule.id, reason: preparation.denial }];
      if (authority.uphold(objection).length > 0) return deny(judged, objection, authority);
      const isNew = !objections.some((earlier) => earlier.rule === rule.id);
      if (isNew) findings.push(...findingsFor(objection, authority.overruledAs));
      findings.push({ rule: rule.id, outcome: "unchecked", reason: preparation.ifItRuns });
    } else {
      if (preparation.finding) findings.push({ rule: rule.id, ...preparation.finding });
      if (preparation.userMessage) forUser.push(preparation.userMessage);
      if (preparation.modelMessage) forModel.push(preparation.modelMessage);
    }
  }

  if (findings.length + forUser.length + forModel.length === 0) return undefined;
  const output = preToolUseOutput({
    systemMessage: forUser.join("\n") || undefined,
    additionalContext: forModel.join("\n") || undefined,
  });
  return withFindings(output, withSubject(judged, findings));
}

function deny(judged: JudgedCall, upheld: Remark[], authority: Authority): PreToolUseOutput {
  const output = preToolUseOutput({
    permissionDecision: "deny",
    permissionDecisionReason: authority.explain(upheld),
  });
  return withFindings(output, withSubject(judged, findingsFor(upheld, "denied")));
}

function findingsFor(remarks: Remark[], outcome: Finding["outcome"]): Finding[] {
  return remarks.map((remark) => ({ ...remark, outcome }));
}

/** The log can mask a command better by its parsed words, which only the guard has. */
function withSubject({ call, context }: JudgedCall, findings: Finding[]): Finding[] {
  if (call.tool !== "Bash") return findings;
  const subject = commandSubject(call, sharedMasker(context.input.cwd));
  return findings.map((finding) => ({ ...finding, subject }));
}
