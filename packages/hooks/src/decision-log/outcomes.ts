import type { HookEventName } from "@codex-kit/protocol";
import { HOOK_EVENTS } from "@codex-kit/protocol/internal";
import type { Decision, Finding } from "../decision/decision.js";
import { findingsOf } from "../decision/findings.js";
import type { DecisionOutcome } from "./record.js";

/** These say that the call was let through, which is untrue once another rule denies it. */
const LETS_THROUGH: readonly Finding["outcome"][] = ["unchecked", "allowed"];

/** The findings that the log records, one line for each. */
export function loggedFindings(decision: Decision): Finding[] {
  const findings = findingsOf(decision);
  const isDenied = findings.some(({ outcome }) => outcome === "denied");
  return isDenied ? findings.filter(({ outcome }) => !LETS_THROUGH.includes(outcome)) : findings;
}

/** The table of events names what a deny comes to. If the event cannot block, Codex fails the hook. */
export function outcomeOn(event: HookEventName, outcome: Finding["outcome"]): DecisionOutcome {
  if (outcome !== "denied") return outcome;
  return HOOK_EVENTS[event].blockOutcome ?? "failed";
}

/** The outcome of each line that the log gets for this decision. */
export function outcomesOf(event: HookEventName, decision: Decision): DecisionOutcome[] {
  return loggedFindings(decision).map(({ outcome }) => outcomeOn(event, outcome));
}
