import { attempt, errorText, isRecord } from "@codex-kit/protocol/internal";
import type { DecidedCall } from "../call/dispatch.js";
import type { Finding } from "../decision/decision.js";
import { sharedMasker } from "../secrets/shared-masker.js";
import { appendToLog } from "./append.js";
import { decisionLogFolder } from "./location.js";
import { loggedFindings, outcomeOn } from "./outcomes.js";
import { type DecisionRecord, FORMAT_VERSION } from "./record.js";
import { Redactor } from "./redact.js";

type LoggedCall = Omit<DecidedCall, "input"> & { input?: unknown };

/** Ids and paths come from the input, so even they need a limit for the log's size to have one. */
const MAX_FIELD_LENGTH = 4096;

/** Adds a record for each thing that the call came to. It never throws. */
export function logDecision(call: LoggedCall): void {
  const findings = loggedFindings(call.decision);
  if (findings.length === 0) return;
  attempt(() => {
    const folder = decisionLogFolder();
    if (!folder) return;
    const lines = recordsFor(call, findings).map((record) => `${JSON.stringify(record)}\n`);
    appendToLog(folder, lines.join(""));
  });
}

function recordsFor(call: LoggedCall, findings: Finding[]): DecisionRecord[] {
  const input = isRecord(call.input) ? call.input : {};
  const time = new Date().toISOString();
  const sessionCwd = attempt(() => process.cwd());
  const redactor = new Redactor(input, sharedMasker(textField(input.cwd)));
  return findings.map(({ outcome, rule, reason, save, fault, subject }) => ({
    version: FORMAT_VERSION,
    time,
    sessionId: textField(input.session_id),
    agentId: textField(input.agent_id),
    turnId: textField(input.turn_id),
    toolUseId: textField(input.tool_use_id),
    cwd: textField(input.cwd),
    sessionCwd,
    event: call.event,
    hook: call.name,
    rule,
    outcome: outcomeOn(call.event, outcome),
    reason: reason && redactor.remark(reason),
    save,
    error: fault && redactor.remark(errorText(fault.error)),
    durationMs: Math.round(call.durationMs),
    subject: redactor.subject(subject, reason),
  }));
}

function textField(value: unknown): string | undefined {
  return typeof value === "string" ? value.slice(0, MAX_FIELD_LENGTH) : undefined;
}
