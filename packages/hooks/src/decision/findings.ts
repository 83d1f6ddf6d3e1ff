import { errorText } from "@codex-kit/protocol/internal";
import type { Decision, DecisionDetails, Finding } from "./decision.js";

/** What an output tells `dispatch` beyond what Codex is sent. */
export type Annotations = Pick<DecisionDetails, "findings" | "corrections">;

// A registered symbol, since the output may come from another copy of this package.
const ANNOTATIONS = /*@__PURE__*/ Symbol.for("codex-kit.annotations");

/** Outcomes that say what Codex was told to do, of which one call has only one. */
const VERDICTS: readonly Finding["outcome"][] = ["denied", "stopped", "rewritten", "approved"];

export function annotate<Output extends object>(output: Output, annotations: Annotations): Output {
  // The property is not enumerable, so a test that compares outputs does not see it.
  const properties = Object.getOwnPropertyDescriptors(output);
  const annotated = { ...properties, [ANNOTATIONS]: { value: annotations } };
  return Object.defineProperties({}, annotated) as Output;
}

export function annotationsOn(output: NonNullable<unknown>): Annotations {
  return (output as { [ANNOTATIONS]?: Annotations })[ANNOTATIONS] ?? {};
}

/**
 * Adds findings to a handler's output. They reach the `Decision` and the log, and not Codex.
 * @internal
 */
export function withFindings<Output extends object>(output: Output, findings: Finding[]): Output {
  return annotate(output, { findings });
}

/** The findings of a call's rules, and one for the decision itself unless a rule has it already. */
export function findingsOf(decision: Decision): Finding[] {
  const own = findingFor(decision);
  let ofRules = decision.findings ?? [];
  if (decision.kind !== "raw") {
    // A rule's rewrite or approval did not happen if a later rule denied the call.
    const isOverruled = ({ outcome }: Finding): boolean =>
      VERDICTS.includes(outcome) && outcome !== own?.outcome;
    ofRules = ofRules.filter((finding) => !isOverruled(finding));
  }

  if (!own) return ofRules;
  // Codex replaces a tool's output only after a deny, so that is how a mask is sent.
  const saysTheSame = ({ outcome }: Finding): boolean =>
    outcome === own.outcome || (outcome === "masked" && own.outcome === "denied");
  const repeatsRule = !own.fault && ofRules.some(saysTheSame);
  return repeatsRule ? ofRules : [...ofRules, own];
}

function findingFor(decision: Decision): Finding | undefined {
  switch (decision.kind) {
    case "deny":
      return { outcome: "denied", reason: decision.reason, fault: decision.fault };
    case "raw":
      return decision.denial ? { outcome: "denied", reason: decision.denial } : undefined;
    case "stop":
      return { outcome: "stopped", reason: decision.reason };
    case "rewrite":
      return { outcome: "rewritten" };
    case "approve":
      return { outcome: "approved" };
    case "failed":
      return { outcome: "failed", reason: errorText(decision.fault.error), fault: decision.fault };
    case "none":
      return undefined;
  }
}
