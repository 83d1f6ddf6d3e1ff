import { eventShapes, itemShapes } from "../generated/exec.js";

export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isKnownEventType(type: string): boolean {
  return eventShapes.has(type);
}

/** Whether an event of a known type fits its schema, and its item fits the item's. */
export function fitsSchema(event: JsonObject): boolean {
  if (!eventShapes.get(event.type as string)?.check(event)) return false;
  const item = event.item as JsonObject | undefined;
  // A retired name would otherwise pass as an unknown item.
  return (
    item == null ||
    (itemShapes.get(item.type as string)?.check(item) ?? item.type !== "assistant_message")
  );
}

/** The fields of a known event that are missing or of the wrong type. */
export function wrongFields(event: JsonObject): string[] {
  const wrongIn = (shapes: typeof eventShapes, value: JsonObject): string[] =>
    Object.entries(shapes.get(value.type as string)?.fields ?? {})
      .filter(([field, check]) => !check(value[field]))
      .map(([field]) => field);
  const inItem = isJsonObject(event.item) ? wrongIn(itemShapes, event.item) : [];
  return inItem.length > 0 ? inItem.map((field) => `item.${field}`) : wrongIn(eventShapes, event);
}

/** Adds today's names to an event in an older or looser spelling. Its own fields stay. */
export function modernise(event: JsonObject, line: number): JsonObject {
  const { type, item } = event;
  if (type === "session.created" || type === "thread.started") {
    return { ...event, type: "thread.started", thread_id: event.thread_id ?? event.session_id };
  }
  if (type === "turn.completed") {
    // A null count is an unknown one.
    const { usage, ...rest } = event;
    if (usage === null) return rest;
    if (isJsonObject(usage))
      return {
        ...rest,
        usage: Object.fromEntries(Object.entries(usage).filter(([, n]) => n !== null)),
      };
  }
  if (!isKnownEventType(type as string) || !isJsonObject(item)) return event;
  const itemType = item.type ?? item.item_type;
  const modern: JsonObject = {
    id: `line_${line}`,
    ...item,
    type: itemType === "assistant_message" ? "agent_message" : itemType,
  };
  if (modern.type === "agent_message" && item.text === undefined && Array.isArray(item.content)) {
    const texts = item.content
      .map((block) => block?.text)
      .filter((text) => typeof text === "string");
    if (texts.length > 0) modern.text = texts.join("");
  }
  return { ...event, item: modern };
}
