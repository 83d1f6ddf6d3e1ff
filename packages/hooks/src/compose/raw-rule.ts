import type { Verdict } from "@codex-kit/protocol";
import { judgeHook, type WireEvent } from "@codex-kit/protocol/internal";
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

  const { context, systemMessage } = verdict;
  const decision = { ...decisionFor(verdict), context, systemMessage, findings: raw.findings };
  return { decision, isRejected: false };
}

function decisionFor({ status, decision, reason, updatedInput }: Verdict): Decision {
  if (status === "blocked") return { kind: "deny", reason: reason ?? "" };
  if (status === "stopped") return { kind: "stop", reason };
  if (updatedInput != null) return { kind: "rewrite", input: updatedInput };
  if (decision === "allow") return { kind: "approve" };
  return { kind: "none" };
}
