import { judgeHook, type WireEvent } from "@codex-kit/protocol/wire";
import { decideAfterFault, type FailurePolicy } from "../call/failure-policy.js";
import type { Decision, RawDecision } from "../decision/decision.js";

/** What Codex would make of a rule's `rawOutput`, in a form that can be combined with others. */
export interface RawMeaning {
  decision: Decision;
  /** Set if the Codex versions that we know would reject the text. A newer one may honour it. */
  isRejected: boolean;
}

export function meaningOfRaw(
  event: WireEvent,
  raw: RawDecision,
  policy: FailurePolicy,
): RawMeaning {
  const verdict = judgeHook(event.name, { stdout: raw.stdout, stderr: "", exitCode: 0 });
  if (verdict.status === "failed") {
    if (raw.denial) return { decision: { kind: "deny", reason: raw.denial }, isRejected: true };
    const error = new Error(`Codex would reject its rawOutput: ${verdict.error}`);
    return { decision: decideAfterFault(policy, error, "serialize"), isRejected: true };
  }

  const { status, reason, updatedInput, context, systemMessage } = verdict;
  const details = { context, systemMessage, findings: raw.findings };
  let decision: Decision = { kind: "none", ...details };
  if (status === "blocked") decision = { kind: "deny", reason: reason ?? "", ...details };
  else if (status === "stopped") decision = { kind: "stop", reason, ...details };
  else if (updatedInput != null) decision = { kind: "rewrite", input: updatedInput, ...details };
  else if (verdict.decision === "allow") decision = { kind: "approve", ...details };
  return { decision, isRejected: false };
}
