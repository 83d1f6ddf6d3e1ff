// Turns what a handler returned into a Decision. Where Codex would reject or ignore what the author
// wrote, this takes the stricter reading, and notes the correction.
import { MAX_ANSWER_DEPTH, nestsDeeperThan, type WireEvent } from "@codex-kit/protocol/internal";
import { type Fields, flatten, isRawOutput } from "../define/output.js";
import type { Decision, DecisionDetails, DenyDecision } from "./decision.js";
import { asText, asTextIfPossible, reasonsIn, refusalIn, usableReason } from "./deny.js";
import { fieldsFor, replaceLoneSurrogates } from "./encode.js";
import { annotationsOn } from "./findings.js";
import { readRawOutput } from "./read-raw.js";

/** A rewritten input lies two levels down in the answer. */
const MAX_INPUT_DEPTH = MAX_ANSWER_DEPTH - 2;

/**
 * Throws if the value is no answer to this event, or cannot be sent as JSON.
 *
 * @param onCorrection - Hears the note, if the answer had to be corrected.
 */
export function readDecision(
  event: WireEvent,
  returned: unknown,
  hookName: string,
  onCorrection?: (note: string) => void,
): Decision {
  if (returned === undefined || returned === null) return { kind: "none" };

  const decision = isRawOutput(returned)
    ? readRawOutput(event, returned, hookName)
    : readAndCorrect(event, fieldsOf(event, returned), hookName);
  for (const note of decision.corrections ?? []) onCorrection?.(note);

  const { findings, corrections } = annotationsOn(returned);
  if (corrections) decision.corrections = [...corrections, ...(decision.corrections ?? [])];
  if (findings) decision.findings = findings;
  const denyingRule = findings?.find(({ outcome }) => outcome === "denied")?.rule;
  if (denyingRule && decision.kind === "deny") decision.rule = denyingRule;
  return decision;
}

/** The author's answer as flat options. Only a deny counts without an output builder around it. */
function fieldsOf(event: WireEvent, returned: NonNullable<unknown>): Fields {
  if (typeof returned === "string" && event.plainText === "context") {
    return { additionalContext: returned };
  }
  const { _type: type, stdout = returned } = returned as Fields;
  const fields = flatten(stdout);
  if (type === event.name) return fields;
  if (event.canBlock && refusalIn(fields)) return fields;
  const received = type ?? typeof returned;
  throw new TypeError(`Expected a ${event.name} output from the handler, but got ${received}`);
}

function readAndCorrect(event: WireEvent, given: Fields, hookName: string): Decision {
  const decision = decide(event, given, hookName);
  const changes = changesBetween(given, fieldsFor(event, decision));
  if (changes.length > 0) {
    const note = `${hookName}: for Codex to honour the answer, codex-kit ${changes.join(", ")}`;
    decision.corrections = [note];
  }
  // The other rules of a composition must check the input that Codex will run. The author's object
  // can differ from that, as when it holds a URL or has a toJSON method.
  if (decision.kind === "rewrite") decision.input = asCodexReads(decision.input);
  return decision;
}

function decide(event: WireEvent, given: Fields, hookName: string): Decision {
  if (event.observesOnly) return { kind: "none" };
  if (event.takesOnlyMessage) return { kind: "none", systemMessage: asText(given.systemMessage) };

  const denial = event.canBlock ? denialIn(event, given, hookName) : undefined;
  if (denial) return deny(event, given, denial);

  const details = detailsIn(event, given, asText);
  if (event.canStop && given.continue === false) {
    return { kind: "stop", reason: asText(given.stopReason), ...details };
  }
  if (event.canStop && given.stopReason != null) {
    details.inertFields = { ...details.inertFields, stopReason: asText(given.stopReason) };
  }

  const hasNewInput = asCodexReads(given.updatedInput) !== null;
  if (event.canRewrite && hasNewInput) {
    return { kind: "rewrite", input: given.updatedInput, ...details };
  }
  // Codex rejects an approval that has a reserved field, so the question is left to the user.
  const hasReservedField = hasNewInput || given.interrupt || given.updatedPermissions != null;
  if (event.canApprove && given.behavior === "allow" && !hasReservedField) {
    return { kind: "approve", ...details };
  }
  return { kind: "none", ...details };
}

function deny(event: WireEvent, given: Fields, reason: string): DenyDecision {
  const details = detailsIn(event, given, asTextIfPossible);
  const usesOlderFields = given.decision === "block" && !given.permissionDecision;
  if (event.denyField === "permissionDecision" && usesOlderFields) {
    return { kind: "deny", reason, form: "legacy-json", ...details };
  }
  return { kind: "deny", reason, ...details };
}

/** Why the call is denied, if the author's answer comes to a deny. */
function denialIn(event: WireEvent, given: Fields, hookName: string): string | undefined {
  const refusal = refusalIn(given);
  const replacement = event.replacesOutput ? given.updatedMCPToolOutput : undefined;
  const otherReasons = [replacement, given.stopReason];
  const becauseCodexCannot = (reason: string, wish: string): string =>
    `${reason} (Denied, since ${hookName} wanted to ${wish} and Codex cannot do that here.)`;

  if (refusal) {
    const reason = usableReason([...reasonsIn(given), ...otherReasons], hookName);
    return refusal === "ask" ? becauseCodexCannot(reason, "ask the user") : reason;
  }
  if (given.continue === false && !event.canStop) {
    return becauseCodexCannot(usableReason(otherReasons, hookName), "stop the turn");
  }
  if (replacement != null) return usableReason(otherReasons, hookName);

  if (nestsDeeperThan(asCodexReads(given.updatedInput), MAX_INPUT_DEPTH)) {
    return `The input that ${hookName} rewrote nests too deeply for Codex.`;
  }
  return undefined;
}

function detailsIn(event: WireEvent, given: Fields, toText: typeof asText): DecisionDetails {
  const details: DecisionDetails = {};
  const systemMessage = toText(given.systemMessage);
  if (systemMessage !== undefined) details.systemMessage = systemMessage;
  const context = event.takesContext ? toText(given.additionalContext) : undefined;
  if (context !== undefined) details.context = context;

  if (given.continue === true) details.inertFields = { continue: true };
  // On a tool event, Codex rejects the whole answer if suppressOutput is true.
  const maySuppress = event.matcherField !== "tool_name";
  if (given.suppressOutput === false || (given.suppressOutput && maySuppress)) {
    details.inertFields = { ...details.inertFields, suppressOutput: Boolean(given.suppressOutput) };
  }
  return details;
}

function changesBetween(given: Fields, sent: Fields): string[] {
  const changes: string[] = [];
  for (const name of Object.keys({ ...given, ...sent })) {
    const isUnset = given[name] == null && sent[name] === undefined;
    if (isUnset || given[name] === sent[name]) continue;
    changes.push(sent[name] === undefined ? `left out ${name}` : `set ${name}`);
  }
  const json = JSON.stringify(sent);
  if (replaceLoneSurrogates(json) !== json) changes.push("replaced a lone surrogate");
  return changes;
}

/** What is left of a value once it has been sent as JSON. It is null if nothing is left. */
function asCodexReads(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value) ?? "null");
}
