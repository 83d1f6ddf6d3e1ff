import { nestsDeeperThan } from "../hooks/json-rules.js";

/** A JSON object whose fields have not been checked. */
export type JsonObject = Record<string, unknown>;

/** Codex stops at 128 levels. Thousands would overflow the stack of a caller's JSON.stringify. */
export const MAX_JSON_DEPTH = 1000;

/** Whether a value, which was parsed from this text, nests deeper than the limit. */
export function isTooDeep(value: unknown, text: string): boolean {
  // Each level takes two brackets, so a short text need not be searched.
  return text.length > 2 * MAX_JSON_DEPTH && nestsDeeperThan(value, MAX_JSON_DEPTH);
}
