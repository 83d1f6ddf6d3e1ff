import { checkEvent, checkItem, eventFields, itemFields } from "../generated/exec.js";
import type { JsonObject } from "../jsonl/json.js";
import { isRecord } from "../support/is-record.js";

/** The earlier name of the `agent_message` item. */
export const RETIRED_MESSAGE_TYPE = "assistant_message";

export function isKnownEventType(type: string): boolean {
  return eventFields.has(type);
}

/** Whether an event has a known type and fits its schema, and its item fits the item's schema. */
export function fitsSchema(event: JsonObject): boolean {
  if (!checkEvent(event)) return false;

  const item = event.item as JsonObject | null | undefined;
  if (item === undefined || item === null) return true;
  // An item of unknown type passes, but the retired name of a known one has to be translated.
  return checkItem(item) ?? item.type !== RETIRED_MESSAGE_TYPE;
}

/** Names the fields of a known event that are missing or of the wrong type. */
export function wrongFields(event: JsonObject): string[] {
  if (isRecord(event.item)) {
    const inItem = wrongFieldsIn(event.item, itemFields);
    if (inItem.length > 0) return inItem.map((field) => `item.${field}`);
  }
  return wrongFieldsIn(event, eventFields);
}

function wrongFieldsIn(value: JsonObject, fieldsByType: typeof eventFields): string[] {
  const checks = fieldsByType.get(value.type as string) ?? {};
  return Object.entries(checks)
    .filter(([field, check]) => !check(value[field]))
    .map(([field]) => field);
}
