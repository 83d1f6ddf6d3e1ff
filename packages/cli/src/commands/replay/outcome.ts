import type { Decision } from "@codex-kit/hooks/internal";
import { type HookEventName, judgeHook } from "@codex-kit/protocol";

/** What a hook made of one call, in the words of the decision log. */
export interface Outcome {
  outcome:
    | "none"
    | "denied"
    | "would-deny"
    | "stopped"
    | "rewritten"
    | "approved"
    | "unchecked"
    | "failed";
  rule?: string;
  reason?: string;
  /** For a rewrite, the input that Codex would have run. */
  updatedInput?: unknown;
  /** What went wrong, if the hook broke. A guard that breaks also denies. */
  error?: string;
}

export const NO_OPINION: Outcome = { outcome: "none" };

/** Reduces a decision to plain data. */
export function outcomeOf(event: HookEventName, decision: Decision): Outcome {
  const outcome = mainOutcome(event, decision);
  const findings = decision.findings ?? [];
  const ownFault = "fault" in decision ? decision.fault : undefined;
  const fault = ownFault ?? findings.find((finding) => finding.fault)?.fault;
  if (fault) outcome.error = String(fault.error);

  if (outcome.outcome !== "none") {
    const finding = findings.find((candidate) => candidate.outcome === outcome.outcome);
    if (!finding) return outcome;
    const { rule = finding.rule, reason = finding.reason } = outcome;
    return { ...outcome, rule, reason };
  }

  // A guard that only observes, or cannot read a line, has no opinion and says so in a finding.
  for (const name of ["would-deny", "unchecked"] as const) {
    const finding = findings.find((candidate) => candidate.outcome === name);
    if (finding) return { ...outcome, outcome: name, rule: finding.rule, reason: finding.reason };
  }
  return outcome;
}

function mainOutcome(event: HookEventName, decision: Decision): Outcome {
  switch (decision.kind) {
    case "deny":
      return { outcome: "denied", rule: decision.rule, reason: decision.reason };
    case "stop":
      return { outcome: "stopped", reason: decision.reason };
    case "rewrite":
      return { outcome: "rewritten", updatedInput: decision.input };
    case "approve":
      return { outcome: "approved" };
    case "failed":
      return { outcome: "failed" };
    case "raw":
      return outcomeOfText(event, decision.stdout, decision.stderr);
    default:
      return { outcome: "none" };
  }
}

/** What Codex makes of an answer that the hook wrote out itself. */
function outcomeOfText(event: HookEventName, stdout: string, stderr: string): Outcome {
  const verdict = judgeHook(event, { stdout, stderr, exitCode: 0 });
  const { status, reason, updatedInput } = verdict;
  if (status === "failed") return { outcome: "failed", error: verdict.error };
  if (status === "blocked") return { outcome: "denied", reason };
  if (status === "stopped") return { outcome: "stopped", reason };
  if (updatedInput !== undefined) return { outcome: "rewritten", updatedInput };
  return { outcome: verdict.decision === "allow" ? "approved" : "none" };
}
