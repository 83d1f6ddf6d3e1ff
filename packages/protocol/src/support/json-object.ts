import type { JsonObject } from "../jsonl/json.js";
import { isRecord } from "./is-record.js";

/** The object that the text holds, or undefined if it is not JSON or is another kind of value. */
export function jsonObjectIn(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
