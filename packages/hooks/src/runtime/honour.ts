import {
  isBlank,
  MAX_ANSWER_DEPTH,
  nestsDeeperThan,
  type WireEvent,
} from "@codex-kit/protocol/wire";
import { attempt } from "../attempt.js";
import { type Fields, flatten } from "../define/output.js";

/** The decision that refuses, if any. One that Codex does not know refuses too: that is the stricter reading. */
export function refusalIn({ permissionDecision, behavior, decision }: Fields): unknown {
  return [permissionDecision, behavior, decision].find(
    (value) => value && value !== "allow" && value !== "approve",
  );
}

/** What a handler returned, as flat options. A deny counts in any wrapping; anything else must come from a builder. */
export function fieldsOf(event: WireEvent, returned: unknown): Fields {
  if (returned == null) return {};
  if (typeof returned === "string" && event.plainText === "context")
    return { additionalContext: returned };
  const { _type, stdout = returned } = returned as Fields;
  const fields = flatten(stdout);
  if (_type === event.name || _type === "Raw" || (event.canBlock && refusalIn(fields)))
    return fields;
  throw new TypeError(
    `Expected a ${event.name} output from the handler, but got ${_type ?? typeof returned}`,
  );
}

export function denyFields(eventName: string, reason: string): Fields {
  if (eventName === "PreToolUse")
    return { permissionDecision: "deny", permissionDecisionReason: reason };
  return eventName === "PermissionRequest"
    ? { behavior: "deny", message: reason }
    : { decision: "block", reason };
}

function asText(value: unknown): string | undefined {
  return typeof value === "string" ? value : JSON.stringify(value ?? undefined);
}

export function usableReason(candidates: unknown[], hookName: string): string {
  const texts = candidates.map((candidate) => attempt(() => asText(candidate)));
  return texts.find((text) => text && !isBlank(text)) ?? `Blocked by the hook ${hookName}.`;
}

/** Why the call is denied, if the author's answer comes to that. */
function denialIn(event: WireEvent, given: Fields, hookName: string): string | undefined {
  const refusal = refusalIn(given);
  const stops = given.continue === false && !event.canStop;
  const replacement = event.name === "PostToolUse" ? given.updatedMCPToolOutput : undefined;
  if (refusal || stops || replacement != null) {
    const reasons = refusal ? [given.permissionDecisionReason, given.message, given.reason] : [];
    const reason = usableReason([...reasons, replacement, given.stopReason], hookName);
    const wish = refusal === "ask" ? "ask the user" : !refusal && stops && "stop the turn";
    return wish
      ? `${reason} (Denied, since ${hookName} wanted to ${wish} and Codex cannot do that here.)`
      : reason;
  }
  const isTooDeep = nestsDeeperThan(
    JSON.parse(JSON.stringify(given.updatedInput) ?? "0"),
    MAX_ANSWER_DEPTH - 2,
  );
  return isTooDeep ? `The input that ${hookName} rewrote nests too deeply for Codex.` : undefined;
}

/** Turns what the author wrote into what Codex honours. `denial` is the reason, when that is a deny or a block. */
export function honour(
  event: WireEvent,
  given: Fields,
  hookName: string,
): { fields: Fields; denial?: string } {
  if (event.observesOnly) return { fields: {} };
  const denial = event.canBlock ? denialIn(event, given, hookName) : undefined;
  const text = (value: unknown): unknown => (denial ? attempt(() => asText(value)) : asText(value));
  const fields: Fields = { systemMessage: text(given.systemMessage) };
  if (event.name === "Interrupt") return { fields };
  if (event.takesContext) fields.additionalContext = text(given.additionalContext);
  if (given.continue === true) fields.continue = true;
  if (
    given.suppressOutput === false ||
    (given.suppressOutput && event.matcherField !== "tool_name")
  ) {
    fields.suppressOutput = Boolean(given.suppressOutput);
  }
  if (denial) {
    const isLegacy =
      event.name === "PreToolUse" && given.decision === "block" && !given.permissionDecision;
    return { fields: { ...fields, ...denyFields(isLegacy ? "" : event.name, denial) }, denial };
  }
  if (event.canStop) fields.stopReason = text(given.stopReason);
  if (event.canStop && given.continue === false) fields.continue = false;
  const rewrites = (JSON.stringify(given.updatedInput) ?? "null") !== "null";
  if (event.name === "PreToolUse" && rewrites) {
    fields.permissionDecision = "allow";
    fields.updatedInput = given.updatedInput;
  }
  const isReserved = rewrites || given.interrupt || given.updatedPermissions != null;
  if (event.name === "PermissionRequest" && given.behavior === "allow" && !isReserved)
    fields.behavior = "allow";
  return { fields };
}

/** Says what `honour` changed, if anything. */
export function changesNote(
  hookName: string,
  given: Fields,
  sent: Fields,
  more: string[] = [],
): string | undefined {
  const changes = Object.keys({ ...given, ...sent })
    .filter((name) => (given[name] ?? undefined) !== sent[name])
    .map((name) => `${sent[name] === undefined ? "left out" : "set"} ${name}`)
    .concat(more);
  return (
    changes[0] && `${hookName}: for Codex to honour the answer, codex-kit ${changes.join(", ")}`
  );
}
