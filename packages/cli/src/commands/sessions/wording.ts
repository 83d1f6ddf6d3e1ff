import { oneLine } from "../../text/printable.js";

/** A text as one line of at most `length` characters. Mask it first. */
export function brief(text: string, length: number): string {
  return cutTo(oneLine(cutTo(text.trim(), length)), length);
}

export function cutTo(text: string, length: number): string {
  // No character takes more than two code units, so the rest of a huge text need not be split.
  const characters = [...text.slice(0, 2 * length + 1)];
  if (characters.length <= length) return text;
  return `${characters.slice(0, length - 1).join("")}…`;
}

/** Ids start with their time, so it takes this much of one to tell it from its neighbours. */
export function shortId(id: string | undefined): string {
  return id?.slice(0, 13) ?? "unknown";
}

export function tokenCount(tokens: number | null | undefined): string {
  return tokens?.toLocaleString("en-US") ?? "-";
}
