import type { WireEvent } from "@codex-kit/protocol/internal";
import { type Fields, flatten, type RawOutput } from "../define/output.js";
import type { RawDecision } from "./decision.js";
import { denyFields, reasonsIn, refusalIn, usableReason } from "./deny.js";

/** Leaves a raw output's text as it is. It is read only to learn whether it asks for a deny. */
export function readRawOutput(event: WireEvent, output: RawOutput, hookName: string): RawDecision {
  const given: unknown = output.stdout;
  const stdout = typeof given === "string" ? given : (JSON.stringify(given) ?? "");
  const decision: RawDecision = { kind: "raw", stdout, stderr: output.stderr ?? "" };

  const fields = fieldsIn(stdout);
  if (!event.canBlock || !refusalIn(fields)) return decision;

  const denial = usableReason(reasonsIn(fields), hookName);
  const plainForms = [denyFields(event.denyField, denial), denyFields("decision", denial)];
  const isPlainDeny = plainForms.some((form) => haveSameFields(form, fields));
  return { ...decision, denial, isPlainDeny };
}

function fieldsIn(stdout: string): Fields {
  try {
    return flatten(JSON.parse(stdout));
  } catch {
    // Plain text is a valid answer to some events, and it never denies.
    return {};
  }
}

function haveSameFields(first: Fields, second: Fields): boolean {
  return Object.keys({ ...first, ...second }).every((name) => first[name] === second[name]);
}
