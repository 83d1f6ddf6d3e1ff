/** What stands in the place of a secret. */
export const MASK = "[masked]";

/** The place of a secret, as `text.slice(start, end)` gives it. */
export interface Span {
  start: number;
  end: number;
  /** False if it may just as well be code or an example. Such a span stays in a tool's output. */
  isSure: boolean;
}

/** Replaces each span. Spans that overlap become one. */
export function replaceSpans(text: string, spans: Span[], replacement: string = MASK): string {
  let result = "";
  let position = 0;
  for (const { start, end } of spans.toSorted((first, second) => first.start - second.start)) {
    if (start >= position) result += text.slice(position, start) + replacement;
    position = Math.max(position, end);
  }
  return result + text.slice(position);
}

/** Where each of the parts stands in the text. */
export function* spansOf(text: string, parts: Iterable<string>): Generator<Span> {
  for (const part of parts) {
    let start = text.indexOf(part);
    while (start !== -1) {
      yield { start, end: start + part.length, isSure: true };
      start = text.indexOf(part, start + part.length);
    }
  }
}
