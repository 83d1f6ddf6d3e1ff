import { isDeepStrictEqual } from "node:util";
import type { Session } from "@codex-kit/protocol/sessions";
import { isSince, type Moment } from "./moments.js";
import { NO_OPINION, type Outcome } from "./outcome.js";

/** A past call, as the results list it. A prompt has no tool, and its input is `{ prompt }`. */
export interface ListedCall {
  sessionId: string | null;
  turnId: string | null;
  callId: string | null;
  time: string | null;
  cwd: string | null;
  tool: string | null;
  input: Record<string, unknown>;
}

export interface ListedOutcome extends Omit<Outcome, "rule" | "reason"> {
  rule: string | null;
  reason: string | null;
}

export type ListedDecision = ListedCall & ListedOutcome;

/** A call that the two hooks decide differently. */
export interface Difference extends ListedCall {
  source: ListedOutcome;
  against: ListedOutcome;
}

/** Masks an entry before it is listed. */
export type Hide = <Entry>(entry: Entry) => Entry;

/** The list that takes each outcome. A call with no opinion is only counted. */
const LIST_OF_OUTCOME = {
  denied: "denied",
  "would-deny": "wouldDeny",
  stopped: "stopped",
  rewritten: "rewritten",
  approved: "approved",
  unchecked: "unchecked",
} as const;

/** What a replay found. Its fields are the output of `--json`. */
export class ReplayResults {
  sessions = 0;
  calls = 0;
  /** How many of the calls the hook was asked about, since they fit its matcher. */
  matched = 0;
  unreadableCalls = 0;
  readonly denied: ListedDecision[] = [];
  readonly wouldDeny: ListedDecision[] = [];
  readonly stopped: ListedDecision[] = [];
  readonly rewritten: ListedDecision[] = [];
  readonly approved: ListedDecision[] = [];
  readonly unchecked: ListedDecision[] = [];
  /** The calls on which the hook broke, whatever its failure policy then decided. */
  readonly failed: ListedDecision[] = [];
  readonly differences: Difference[] | undefined;

  constructor(isComparison: boolean) {
    this.differences = isComparison ? [] : undefined;
  }

  addSession(session: Session, since: Date | undefined): void {
    this.sessions++;
    for (const turn of session.turns) {
      if (isSince(turn.startedAt, since)) this.unreadableCalls += turn.unreadableCalls;
    }
  }

  /** An outcome is undefined when its hook was not asked. */
  add(
    moment: Moment,
    outcome: Outcome | undefined,
    otherOutcome: Outcome | undefined,
    hide: Hide,
  ): void {
    this.calls++;
    if (outcome) this.matched++;
    const source = listedOutcome(outcome ?? NO_OPINION);
    const call = listedCall(moment);
    if (source.error !== undefined) this.failed.push(hide({ ...call, ...source }));

    if (this.differences) {
      const against = listedOutcome(otherOutcome ?? NO_OPINION);
      if (isSameDecision(source, against)) return;
      this.differences.push(hide({ ...call, source, against }));
    }
    if (source.outcome === "none" || source.outcome === "failed") return;
    this[LIST_OF_OUTCOME[source.outcome]].push(hide({ ...call, ...source }));
  }
}

function listedCall({ session, turn, time, call, prompt }: Moment): ListedCall {
  return {
    sessionId: session.id ?? null,
    turnId: turn?.id ?? null,
    callId: call?.id ?? null,
    time: time ?? null,
    cwd: call?.cwd ?? turn?.cwd ?? null,
    tool: call?.tool ?? null,
    input: call?.input ?? { prompt },
  };
}

function listedOutcome(outcome: Outcome): ListedOutcome {
  return { ...outcome, rule: outcome.rule ?? null, reason: outcome.reason ?? null };
}

/** Another rule or reason does not make another decision, and an unchecked call just goes ahead. */
function isSameDecision(first: ListedOutcome, second: ListedOutcome): boolean {
  const effectOf = ({ outcome }: ListedOutcome): string =>
    outcome === "unchecked" ? "none" : outcome;
  if (effectOf(first) !== effectOf(second)) return false;
  return isDeepStrictEqual(first.updatedInput, second.updatedInput);
}
