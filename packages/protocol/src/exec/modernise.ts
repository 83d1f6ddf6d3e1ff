import type { JsonObject } from "../jsonl/json.js";
import { isRecord } from "../support/is-record.js";
import { isKnownEventType, RETIRED_MESSAGE_TYPE } from "./shape.js";

/** Copies an event in an older or looser spelling, adding today's names. Its own fields stay. */
export function modernise(event: JsonObject, lineNumber: number): JsonObject {
  if (startsThread(event)) {
    return { ...event, type: "thread.started", thread_id: event.thread_id ?? event.session_id };
  }
  if (event.type === "turn.completed") return withoutNullCounts(event);
  if (isKnownEventType(event.type as string) && isRecord(event.item)) {
    return { ...event, item: moderniseItem(event.item, lineNumber) };
  }
  return event;
}

function startsThread(event: JsonObject): boolean {
  if (event.type === "thread.started") return true;
  // Other agents also have a session.created event, but theirs names the session differently.
  return event.type === "session.created" && ("session_id" in event || "thread_id" in event);
}

/** A null token count means that the count is unknown, which we express by leaving it out. */
function withoutNullCounts(event: JsonObject): JsonObject {
  const { usage, ...otherFields } = event;
  if (usage === null) return otherFields;
  if (!isRecord(usage)) return event;

  const knownCounts = Object.entries(usage).filter(([, count]) => count !== null);
  return { ...otherFields, usage: Object.fromEntries(knownCounts) };
}

function moderniseItem(item: JsonObject, lineNumber: number): JsonObject {
  let type = item.type ?? item.item_type;
  if (type === RETIRED_MESSAGE_TYPE) type = "agent_message";
  const modern: JsonObject = { id: `line_${lineNumber}`, ...item, type };

  if (type === "agent_message" && item.text === undefined && Array.isArray(item.content)) {
    const texts = item.content
      .map((block) => block?.text)
      .filter((text) => typeof text === "string");
    if (texts.length > 0) modern.text = texts.join("");
  }
  return modern;
}
