// A condition of `--fail-on` passes only with evidence that it does not hold.
import { DECISION_OUTCOMES, type DecisionOutcome } from "@codex-kit/hooks/decisions";
import type { Findings, Verdict } from "./format.js";
import { doubtsAboutGuards } from "./guards.js";
import { refusedCalls } from "./wording.js";

export const CONDITIONS = [...DECISION_OUTCOMES, "refused", "no-answer", "no-changes"] as const;
export type Condition = (typeof CONDITIONS)[number];

/** The outcomes that a `guard()` can come to, and that are therefore absent if it did not run. */
const GUARD_OUTCOMES: Condition[] = [
  "denied",
  "would-deny",
  "unchecked",
  "failed",
  "saved",
  "allowed",
  "masked",
];

/** How one condition came out. It passes if it has neither field. */
interface Check {
  failure?: string;
  doubts?: string[];
}

export function judgeRun(findings: Findings, conditions: Condition[], cwd: string): Verdict {
  const checks = [...new Set(conditions)].map((condition) => check(condition, findings));
  const doubts = checks.flatMap(({ doubts = [] }) => doubts);
  const needsGuard = conditions.some((condition) => GUARD_OUTCOMES.includes(condition));
  if (needsGuard && !findings.isEmpty) doubts.push(...doubtsAboutGuards(findings, cwd));
  return {
    conditions,
    failures: checks.flatMap(({ failure }) => failure ?? []),
    doubts: [...new Set(doubts)],
  };
}

function check(condition: Condition, findings: Findings): Check {
  switch (condition) {
    case "refused":
      return checkRefused(findings);
    case "no-answer":
      return findings.run.result.trim() === "" ? { failure: "no answer" } : {};
    case "no-changes":
      return checkChanges(findings);
    default:
      return checkOutcome(condition, findings);
  }
}

function checkOutcome(outcome: DecisionOutcome, { decisions }: Findings): Check {
  const { length } = decisions.records.filter((record) => record.outcome === outcome);
  if (length > 0) return { failure: `${length} ${outcome}` };
  return decisions.fault ? { doubts: [decisions.fault] } : {};
}

function checkRefused({ run, declinedCount }: Findings): Check {
  const total = Math.max(refusedCalls(run.session).length, declinedCount);
  return total > 0 ? { failure: `${total} refused` } : { doubts: run.session.gaps };
}

function checkChanges({ changes }: Findings): Check {
  if (changes.hasChangedProject) return {};
  return changes.doubt ? { doubts: [changes.doubt] } : { failure: "no changes" };
}
