import type { HookInput } from "@codex-kit/protocol";
import type { WireEvent } from "@codex-kit/protocol/internal";
import { isRecord } from "@codex-kit/protocol/internal";

/** An input that a hook can decide on, and the fields in which it differs from its schema. */
export interface CheckedInput {
  input: HookInput;
  unexpectedFields: string[];
}

/** Parses the text of stdin. */
export function parseInput(text: string): unknown {
  if (text.trim() === "") throw new TypeError("stdin is empty");
  try {
    return JSON.parse(text);
  } catch {
    // The message of JSON.parse quotes the input, which may be secret.
    throw new TypeError("stdin is not a JSON object");
  }
}

/**
 * Refuses only an input that a hook cannot decide on. Any other difference from the schema may come
 * from a newer Codex, and must not switch a guard off.
 */
export function checkInput(event: WireEvent, input: unknown): CheckedInput {
  if (!isRecord(input)) throw new TypeError("stdin is not a JSON object");
  const { hook_event_name: name = event.name, ...fields } = input;
  if (name !== event.name) {
    throw new TypeError(`Expected a ${event.name} input, but got ${JSON.stringify(name)}`);
  }

  const fitsSchema = (field: string): boolean | undefined =>
    Object.hasOwn(event.fields, field) && event.fields[field]?.(fields[field]);
  const allFields = Object.keys({ ...event.fields, ...fields });
  const unexpectedFields = allFields.filter((field) => !fitsSchema(field));

  const lacking = event.subject?.find((field) => unexpectedFields.includes(field));
  if (lacking) throw new TypeError(`The ${event.name} input has no valid ${lacking}`);
  return { input: input as HookInput, unexpectedFields };
}
