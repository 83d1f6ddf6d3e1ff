// The session format is internal to Codex, so any field may be missing or of another type. These
// functions read one value, and take a value of the wrong type as absent.

import type { JsonObject } from "../jsonl/json.js";
import { isRecord } from "../support/is-record.js";

export type Fields = JsonObject;

export function asFields(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

export function asText(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}

export function asWords(value: unknown): string[] | undefined {
  if (!Array.isArray(value)) return undefined;
  return value.every((word) => typeof word === "string") ? value : undefined;
}

/** The texts of a message or an output, which is a string or a list of parts. */
export function textParts(content: unknown): string[] {
  if (typeof content === "string") return [content];
  if (!Array.isArray(content)) return [];
  return content.flatMap((part) => asText(asFields(part).text) ?? []);
}

/** Removes the fields that are undefined, so that a result holds only what the file said. */
export function dropUndefined<Value extends object>(value: Value): Value {
  const entries = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(entries) as Value;
}
