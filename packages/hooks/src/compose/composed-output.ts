// Makes the one output of a composition from what its rules decided.
import type { WireEvent } from "@codex-kit/protocol/internal";
import { combine, type RuleDecision, saysNothing } from "../decision/combine.js";
import type { Fault, RawDecision } from "../decision/decision.js";
import { fieldsFor } from "../decision/encode.js";
import { annotate } from "../decision/findings.js";
import { deniesByDefault, type HookSettings } from "../define/config.js";
import { outputBuilder, rawOutput } from "../define/output.js";

/** What one run of a rule came to. */
export interface RuleResult extends RuleDecision {
  /** Whether the rule's policy is "block". */
  failsClosed: boolean;
  /** Set if the rule returned `rawOutput`. Then `decision` is what Codex would make of that. */
  raw?: RawDecision;
  /** Set if the Codex versions that we know would reject the raw output. */
  isRejected?: boolean;
}

/** It throws a rule's error if the whole composition should fail with it. */
export function composedOutput(
  event: WireEvent,
  settings: HookSettings,
  results: RuleResult[],
): object {
  const decision = combine(results);
  const { findings, corrections } = decision;
  const answers = results.filter((result) => result.raw || !saysNothing(result.decision));

  // A raw output cannot be joined with another, so it is sent only if it is the only answer.
  const onlyAnswer = answers.length === 1 ? answers[0] : undefined;
  if (onlyAnswer?.raw && maySendRaw(onlyAnswer, settings)) {
    const { stdout, stderr } = onlyAnswer.raw;
    // The text goes out as the rule wrote it, so it is for Codex to say whether it is a failure.
    const otherFindings = findings?.filter(
      ({ rule, outcome }) => rule !== onlyAnswer.name || outcome !== "failed",
    );
    return annotate(rawOutput(stdout as never, stderr), { findings: otherFindings, corrections });
  }

  // The composition fails as its rule did only where that costs nothing. Otherwise it would void
  // the other rules' answers, or deny on behalf of a rule that did not ask for "block".
  const { unexpectedError = "error" } = settings;
  const failsOpenly = unexpectedError === "error" && !deniesByDefault(event.name, settings);
  if (answers.length === 0 && failsOpenly) {
    const fault = firstFaultToShow(results);
    if (fault) throw fault.error;
  }

  const output = outputBuilder(event.name)(fieldsFor(event, decision));
  return annotate(output, { findings, corrections });
}

/** Codex denies if it rejects the answer of a "block" hook, which only a "block" rule may cause. */
function maySendRaw({ isRejected, failsClosed }: RuleResult, settings: HookSettings): boolean {
  return !isRejected || failsClosed || settings.unexpectedError !== "block";
}

/** A rule whose policy is "continue" fails silently, so only the policy "error" counts. */
function firstFaultToShow(results: RuleResult[]): Fault | undefined {
  for (const { decision } of results) {
    if (decision.kind === "failed" && decision.fault.policy === "error") return decision.fault;
  }
  return undefined;
}
