// A terminal's colour codes can stand inside a secret or its label, as where `grep` marks a match.
import type { Span } from "./spans.js";

const COLOUR = /\p{Cc}\[[\d;]{0,20}[mK]/gu;

/** Searches the text without its colours, and gives the places in the text as it is. */
export function findThroughColours(text: string, find: (plain: string) => Span[]): Span[] {
  if (!text.includes("\x1b[")) return find(text);

  const positions = new Uint32Array(text.length);
  let plainLength = 0;
  let position = 0;
  const keepUpTo = (end: number): void => {
    while (position < end) positions[plainLength++] = position++;
  };
  for (const { 0: code, index } of text.matchAll(COLOUR)) {
    keepUpTo(index);
    position += code.length;
  }
  keepUpTo(text.length);

  return find(text.replace(COLOUR, "")).map(({ start, end, isSure }) => ({
    start: positions[start] ?? 0,
    end: (positions[end - 1] ?? 0) + 1,
    isSure,
  }));
}
