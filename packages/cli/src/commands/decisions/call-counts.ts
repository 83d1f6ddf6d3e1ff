import type { DecisionOutcome, DecisionRecord } from "@codex-kit/hooks/decisions";
import { HOOK_EVENTS } from "@codex-kit/protocol";
import { isHookEventName } from "@codex-kit/protocol/internal";

/** What can become of a tool call under guards. Each of these overrides the ones before it. */
const FATES: readonly DecisionOutcome[] = ["unchecked", "would-deny", "denied"];

/** The records of one call lie close together in the log, so older calls can be forgotten. */
const REMEMBERED_CALLS = 1000;

/** Counts each tool call once, however many rules and hooks left a record of it. */
export class CallCounts {
  readonly #counts = new Map<DecisionOutcome, number>();
  #recent = new Map<string, DecisionOutcome>();
  #older = new Map<string, DecisionOutcome>();

  add(record: DecisionRecord): void {
    const { outcome } = record;
    if (!FATES.includes(outcome) || !decidesEveryCall(record.event)) return;

    const call = callKey(record);
    const known = this.#recent.get(call) ?? this.#older.get(call);
    if (known) {
      if (FATES.indexOf(known) >= FATES.indexOf(outcome)) return;
      this.#counts.set(known, this.of(known) - 1);
    }
    this.#counts.set(outcome, this.of(outcome) + 1);
    this.#remember(call, outcome);
  }

  /** How many calls came to this outcome in the end. */
  of(outcome: DecisionOutcome): number {
    return this.#counts.get(outcome) ?? 0;
  }

  #remember(call: string, outcome: DecisionOutcome): void {
    this.#recent.set(call, outcome);
    if (this.#recent.size < REMEMBERED_CALLS) return;
    this.#older = this.#recent;
    this.#recent = new Map();
  }
}

/** A deny after the tool has run, or of an approval, is not a guard's verdict on the call. */
function decidesEveryCall(event: string): boolean {
  // A later release may have logged an event that our table lacks.
  if (!isHookEventName(event)) return false;
  const { gatesToolCall = false, canApprove } = HOOK_EVENTS[event];
  return gatesToolCall && !canApprove;
}

/** A call with no id is known by its time, which the records of one hook share. */
function callKey({ sessionId, turnId, toolUseId, time }: DecisionRecord): string {
  return `${sessionId} ${turnId} ${toolUseId ?? time}`;
}
