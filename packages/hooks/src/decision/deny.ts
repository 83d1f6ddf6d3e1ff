import type { HookEventFacts } from "@codex-kit/protocol";
import { isBlank } from "@codex-kit/protocol/internal";
import type { Fields } from "../define/output.js";

/** The flat fields that carry a deny in one of Codex's three forms. */
export function denyFields(denyField: HookEventFacts["denyField"], reason: string): Fields {
  switch (denyField) {
    case "permissionDecision":
      return { permissionDecision: "deny", permissionDecisionReason: reason };
    case "behavior":
      return { behavior: "deny", message: reason };
    default:
      return { decision: "block", reason };
  }
}

/**
 * The value by which an answer refuses, in any of the three forms. A value that Codex does not know
 * counts as a refusal too, since that is the stricter reading.
 */
export function refusalIn({ permissionDecision, behavior, decision }: Fields): unknown {
  const values = [permissionDecision, behavior, decision];
  return values.find((value) => value && value !== "allow" && value !== "approve");
}

/** The places where an author may have put the reason for a refusal. */
export function reasonsIn(fields: Fields): unknown[] {
  return [fields.permissionDecisionReason, fields.message, fields.reason];
}

/** Gives a string as it is, and any other value as JSON. It throws if the value has no JSON form. */
export function asText(value: unknown): string | undefined {
  if (typeof value === "string") return value;
  return JSON.stringify(value ?? undefined);
}

/** Like `asText`, for a value that goes with a deny. Losing the value is better than the deny. */
export function asTextIfPossible(value: unknown): string | undefined {
  try {
    return asText(value);
  } catch {
    return undefined;
  }
}

/** The first candidate that Codex would accept as a reason, or else one that names the hook. */
export function usableReason(candidates: unknown[], hookName: string): string {
  const texts = candidates.map(asTextIfPossible);
  const reason = texts.find((text) => text && !isBlank(text));
  return reason ?? `Blocked by the hook ${hookName}.`;
}
