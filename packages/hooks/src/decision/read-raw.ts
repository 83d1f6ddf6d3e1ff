import type { WireEvent } from "@codex-kit/protocol/internal";
import { type Fields, flatten, judgeOf, type RawOutput } from "../define/output.js";
import type { RawDecision } from "./decision.js";
import { asText, reasonsIn, refusalIn, usableReason } from "./deny.js";

/** Leaves a raw output's text as it is. It is read only to learn whether it asks for a deny. */
export function readRawOutput(event: WireEvent, output: RawOutput, hookName: string): RawDecision {
  const given: unknown = output.stdout;
  const stdout = typeof given === "string" ? given : (JSON.stringify(given) ?? "");
  const decision: RawDecision = { kind: "raw", stdout, stderr: output.stderr ?? "" };

  const fields = fieldsIn(stdout);
  if (!event.canBlock || !refusalIn(fields)) return decision;

  return {
    ...decision,
    denial: usableReason(reasonsIn(fields), hookName),
    context: asText(fields.additionalContext),
    systemMessage: asText(fields.systemMessage),
    rejection: judgeOf(output)?.(event.name, { stdout, stderr: "", exitCode: 0 }).error,
  };
}

/** A deny that Codex rejects stops nothing, so it counts as a failure. Its text is still sent. */
export function withoutRejectedDenial(decision: RawDecision): RawDecision {
  if (decision.rejection === undefined) return decision;
  const reason = `Codex would reject its rawOutput: ${decision.rejection}`;
  const others = decision.findings?.filter(({ outcome }) => outcome !== "denied") ?? [];
  return { ...decision, denial: undefined, findings: [...others, { outcome: "failed", reason }] };
}

function fieldsIn(stdout: string): Fields {
  try {
    return flatten(JSON.parse(stdout));
  } catch {
    // Plain text is a valid answer to some events, and it never denies.
    return {};
  }
}
