import { eventShapes, itemShapes } from "../generated/exec.js";

export type JsonObject = Record<string, unknown>;

/** The earlier name of the `agent_message` item. */
export const RETIRED_MESSAGE_TYPE = "assistant_message";

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isKnownEventType(type: string): boolean {
  return eventShapes.has(type);
}

/** Whether an event has a known type and fits its schema, and its item fits the item's schema. */
export function fitsSchema(event: JsonObject): boolean {
  const eventShape = eventShapes.get(event.type as string);
  if (!eventShape?.check(event)) return false;

  const item = event.item as JsonObject | null | undefined;
  if (item === undefined || item === null) return true;
  const itemShape = itemShapes.get(item.type as string);
  if (itemShape) return itemShape.check(item);
  // An item of unknown type passes, but the retired name of a known one has to be translated.
  return item.type !== RETIRED_MESSAGE_TYPE;
}

/** Names the fields of a known event that are missing or of the wrong type. */
export function wrongFields(event: JsonObject): string[] {
  if (isJsonObject(event.item)) {
    const inItem = wrongFieldsIn(event.item, itemShapes);
    if (inItem.length > 0) return inItem.map((field) => `item.${field}`);
  }
  return wrongFieldsIn(event, eventShapes);
}

function wrongFieldsIn(value: JsonObject, shapes: typeof eventShapes): string[] {
  const checks = shapes.get(value.type as string)?.fields ?? {};
  return Object.entries(checks)
    .filter(([field, check]) => !check(value[field]))
    .map(([field]) => field);
}
