// A terminal's colour codes can stand inside a secret or its label, as where `grep` marks a match.
// So can zero bytes: UTF-16 that is printed as it is has one after each letter.
import type { Span } from "./spans.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: a Unicode class would slow the start of every hook
const UNSEEN = /\x1b\[[\d;]{0,20}[mK]|(?<=\0[^\0])\0|\0(?=[^\0]\0)/g;

/** Searches the text without its colours, and gives the places in the text as it is. */
export function findThroughColours(text: string, find: (plain: string) => Span[]): Span[] {
  if (!text.includes("\x1b[") && !text.includes("\0")) return find(text);

  const positions = new Uint32Array(text.length);
  let plainLength = 0;
  let position = 0;
  const keepUpTo = (end: number): void => {
    while (position < end) positions[plainLength++] = position++;
  };
  for (const { 0: code, index } of text.matchAll(UNSEEN)) {
    keepUpTo(index);
    position += code.length;
  }
  keepUpTo(text.length);

  return find(text.replace(UNSEEN, "")).map(({ start, end, isSure }) => ({
    start: positions[start] ?? 0,
    end: (positions[end - 1] ?? 0) + 1,
    isSure,
  }));
}
